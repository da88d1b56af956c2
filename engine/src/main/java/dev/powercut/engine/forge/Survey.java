package dev.powercut.engine.forge;

import dev.powercut.engine.api.DamageException;
import dev.powercut.engine.log.DurableFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that an open decides, taken from the directory without changing it. {@link Recovery}
 * carries it out; a read-only open and an inspection stop here.
 *
 * <p>The newest data file with a whole first record lists the older ones that belong to the store.
 *
 * <pre>
 * Found                                        It means                   So
 * no superblock and no data file               never created              create the store
 * no superblock, or a damaged one              damage                     refuse to open
 * a name that ends in .tmp                     a write was cut short      delete it
 * a sealed file that is not listed             GC replaced it             delete it
 * a hint without a listed data file            GC replaced it             delete it
 * a listed file that is missing                damage                     refuse to open
 * a listed file with a good hint               the usual case             load the hint
 * the same, its hint missing or damaged        a crash, or damage         rebuild the hint
 * the same, and the file itself damaged        its keys are unknown       refuse to open
 * log: invalid record, a valid one after it    damage                     refuse to open
 * log: invalid record, no valid one after it   a torn tail                cut it off
 * log: no whole first record                   it was being created       start it again
 * log: ends in a seal record                   it was being sealed        finish the seal
 * no log                                       a seal or a GC was last    start one
 * two logs, or a sealed file newer than it     damage                     refuse to open
 * any other name                               not ours                   leave it alone
 * </pre>
 */
final class Survey {
    final Index index = new Index();
    final List<String> leftovers = new ArrayList<>();
    final List<String> strays = new ArrayList<>();
    final Map<Segment, List<Entry>> hintsToRebuild = new LinkedHashMap<>();
    final boolean hasSuperblock;
    final @Nullable FoundLog log;

    private final Path dir;
    private final BitSet logs = new BitSet();
    private final BitSet sealed = new BitSet();
    private final BitSet hints = new BitSet();

    Survey(Path dir) throws IOException {
        this.dir = dir;
        List<String> names = names(dir);
        hasSuperblock = names.contains(Superblock.NAME);
        if (hasSuperblock) {
            Superblock.check(dir);
        }
        for (String name : names) {
            classify(name);
        }
        if (!hasSuperblock && !(logs.isEmpty() && sealed.isEmpty())) {
            throw new DamageException(Superblock.NAME, 0, "the file is missing, but data files exist");
        }
        log = readLog();
        BitSet listed = listedFiles(log);
        findLeftovers(listed);
        // Oldest first, so that the newest record of each key wins.
        for (int number = listed.nextSetBit(0); number >= 0; number = listed.nextSetBit(number + 1)) {
            load(new Segment(number, FileName.Suffix.SEALED));
        }
        if (log != null) {
            index.addAll(log.entries());
        }
    }

    /** Returns the names in {@code dir}, sorted. */
    static List<String> names(Path dir) throws IOException {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(dir)) {
            for (Path file : files) {
                names.add(file.getFileName().toString());
            }
        }
        Collections.sort(names);
        return names;
    }

    private void classify(String name) {
        FileName parsed = FileName.parse(name);
        if (parsed == null) {
            if (name.equals(Superblock.NAME + DurableFiles.TEMPORARY)) {
                leftovers.add(name);
            } else if (!name.equals(Superblock.NAME) && !name.equals(FileName.LOCK)) {
                strays.add(name);
            }
        } else if (parsed.temporary()) {
            leftovers.add(name);
        } else if (parsed.suffix() == FileName.Suffix.HINT) {
            hints.set(parsed.number());
        } else {
            (parsed.suffix() == FileName.Suffix.LOG ? logs : sealed).set(parsed.number());
        }
    }

    private @Nullable FoundLog readLog() throws IOException {
        if (logs.isEmpty()) {
            return null;
        }
        int number = logs.nextSetBit(0);
        int secondLog = logs.nextSetBit(number + 1);
        int newerSealed = sealed.nextSetBit(number);
        if (secondLog >= 0 || newerSealed >= 0) {
            String file = secondLog >= 0 ? FileName.Suffix.LOG.of(secondLog) : FileName.Suffix.SEALED.of(newerSealed);
            String active = FileName.Suffix.LOG.of(number);
            throw new DamageException(file, 0, "expected no data file after the log " + active);
        }
        return FoundLog.read(dir, number);
    }

    private BitSet listedFiles(@Nullable FoundLog log) throws IOException {
        if (log != null && log.fileList() != null) {
            return log.fileList();
        }
        // A log always takes the number after the newest sealed file.
        int newest = log != null ? log.segment().number - 1 : sealed.length() - 1;
        if (newest <= 0) {
            return new BitSet();
        }
        BitSet listed = SealedReader.fileList(dir, present(new Segment(newest, FileName.Suffix.SEALED)));
        listed.set(newest);
        return listed;
    }

    private void findLeftovers(BitSet listed) throws IOException {
        for (int number = sealed.nextSetBit(0); number >= 0; number = sealed.nextSetBit(number + 1)) {
            if (!listed.get(number)) {
                Segment replaced = new Segment(number, FileName.Suffix.SEALED);
                (isOurs(replaced) ? leftovers : strays).add(replaced.name());
            }
        }
        for (int number = hints.nextSetBit(0); number >= 0; number = hints.nextSetBit(number + 1)) {
            if (!listed.get(number)) {
                leftovers.add(FileName.Suffix.HINT.of(number));
            }
        }
    }

    /** A name alone is too little ground for deleting what may be somebody's data. */
    private boolean isOurs(Segment segment) throws IOException {
        try {
            SealedReader.fileList(dir, segment);
            return true;
        } catch (DamageException notOurFormat) {
            return false;
        }
    }

    private void load(Segment segment) throws IOException {
        List<Entry> entries = fromHint(present(segment));
        if (entries == null) {
            entries = SealedReader.entries(dir, segment);
            hintsToRebuild.put(segment, entries);
        }
        index.addSealed(segment);
        index.addAll(entries);
    }

    private @Nullable List<Entry> fromHint(Segment segment) throws IOException {
        try {
            return hints.get(segment.number) ? Hint.read(dir, segment) : null;
        } catch (DamageException damaged) {
            return null;
        }
    }

    private Segment present(Segment segment) throws DamageException {
        if (!sealed.get(segment.number)) {
            throw new DamageException(segment.name(), 0, "the file is missing, but a newer one lists it");
        }
        return segment;
    }
}
