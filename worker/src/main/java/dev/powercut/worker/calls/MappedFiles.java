package dev.powercut.worker.calls;

import static java.util.Objects.requireNonNull;

import dev.powercut.worker.linux.NativeBuffer;
import dev.powercut.worker.linux.RawFiles;
import dev.powercut.worker.ptrace.Mapping;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The recorded files that a program has mapped. A store makes no system call, so it is found by looking. */
final class MappedFiles {
    /** A thread that stores without ever making a call would keep a look going for ever. */
    private static final int MOST_PASSES = 8;

    /** After looks at so many bytes, it pays to ask which files are still mapped. */
    private static final long BYTES_BETWEEN_CENSUSES = 64 << 20;

    private final Host host;
    private final KnownFiles inodes;
    private final String directory;
    private final NativeBuffer buffer = new NativeBuffer(MappedFile.CHUNK);

    /** By inode number, all that are mapped through a descriptor that may write. */
    private final Map<Long, Mappable> mappable = new HashMap<>();

    private final Map<KnownFile, MappedFile> watched = new LinkedHashMap<>();
    private long looked;

    private record Mappable(KnownFile inode, RealFile real, boolean named) {}

    MappedFiles(Host host, KnownFiles inodes, String directory) {
        this.host = host;
        this.inodes = inodes;
        this.directory = directory;
    }

    void add(Descriptor file, RawFiles files, boolean writable) {
        KnownFile inode = file.inode();
        if (!has(inode)) {
            RealFile real = RealFile.open(files, file.handle(), RealFile.READ_ONLY);
            if (real == null) {
                return;
            }
            mappable.put(
                    inode.id.number(), new Mappable(inode, real, file.status().links() > 0));
        }
        if (writable) {
            watch(inode);
        }
    }

    boolean has(KnownFile inode) {
        Mappable file = mappable.get(inode.id.number());
        return file != null && file.inode().equals(inode);
    }

    /** Whether an {@code mprotect} could let the program store into a file that we do not look at. */
    boolean hasUnwatched() {
        return mappable.size() > watched.size();
    }

    @Nullable
    KnownFile inodeOf(Mapping mapping) {
        Mappable file = Territory.isWithin(mapping.path(), directory) ? mappable.get(mapping.inode()) : null;
        return file == null ? null : file.inode();
    }

    void watch(KnownFile inode) {
        Mappable file = requireNonNull(mappable.get(inode.id.number()));
        watched.computeIfAbsent(inode, unused -> new MappedFile(inode, file.real(), buffer));
    }

    /** Its content does not matter. */
    void ignore(int number) {
        drop(file -> file.inode().number == number);
    }

    void noteWrite(KnownFile inode, long offset, byte[] data) {
        MappedFile file = watched.get(inode);
        if (file != null) {
            file.noteWrite(offset, data);
        }
    }

    void noteZeros(KnownFile inode, long from, long to) {
        MappedFile file = watched.get(inode);
        if (file != null) {
            file.noteZeros(from, to);
        }
    }

    /**
     * Posts the stores since the last look. Other threads may still run, though only up to their next call: so it reads
     * until a pass finds nothing new, and then has what all the files held at one instant.
     */
    void look() {
        if (watched.isEmpty()) {
            return;
        }
        // First, since the last stores come before the munmap.
        Set<Long> stillMapped = looked > BYTES_BETWEEN_CENSUSES ? census() : null;
        // Java keeps a removed file mapped until its garbage is collected.
        drop(file -> file.named() && file.real().status().links() == 0);
        Set<MappedFile> changed = new LinkedHashSet<>();
        boolean differs = true;
        for (int pass = 0; differs && pass < MOST_PASSES; pass++) {
            differs = false;
            for (MappedFile file : watched.values()) {
                looked += file.weight();
                if (file.compare(file.real.status().size(), buffer)) {
                    differs = true;
                    changed.add(file);
                }
            }
        }
        for (MappedFile file : changed) {
            inodes.stamp(file.real.status());
            file.postStores(host);
        }
        if (stillMapped != null) {
            looked = 0;
            drop(file -> !stillMapped.contains(file.inode().id.number()));
        }
    }

    /** Between lives, after a look. */
    void dropUnmapped() {
        Set<Long> stillMapped = mappable.isEmpty() ? Set.of() : census();
        drop(file -> !stillMapped.contains(file.inode().id.number()));
    }

    void dropAll() {
        drop(file -> true);
    }

    /** A process whose first thread has ended shows no mappings there, so each thread is asked until one does. */
    private Set<Long> census() {
        Set<Long> numbers = new HashSet<>();
        Set<Integer> asked = new HashSet<>();
        for (Caller caller : host.callers()) {
            List<Mapping> mappings = asked.contains(caller.tracee.process()) ? List.of() : Mapping.allOf(caller.tracee);
            if (!mappings.isEmpty()) {
                asked.add(caller.tracee.process());
            }
            mappings.stream().filter(Mapping::shared).forEach(mapping -> numbers.add(mapping.inode()));
        }
        return numbers;
    }

    private void drop(Predicate<Mappable> gone) {
        for (Iterator<Mappable> each = mappable.values().iterator(); each.hasNext(); ) {
            Mappable file = each.next();
            if (gone.test(file)) {
                each.remove();
                watched.remove(file.inode());
                file.real().close();
            }
        }
    }
}
