package dev.powercut.runner.process;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.RawNames;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A copy in which an engine may recover while the original stays as it is, even if we are killed.
 *
 * <p>A copy alone is not enough, since a stored path or a link leads back. So the process gets a mount namespace of its
 * own, in which the copy lies over the original, and over the places where that has been before. What a link leads to
 * outside is copied and covered too. Where the system forbids namespaces, a copy that shows any way back is refused.
 */
public final class ReadOnlyCopy implements Closeable {
    private final Workspace workspace = Workspace.temporary();
    private final Path copy = workspace.resolve("copy");
    private final Path given;
    private final Path original;
    private final PathSearch search;

    /** For each place, the copy that covers it. An inner place comes before the one that would hide it. */
    private final NavigableMap<Path, Path> covers = new TreeMap<>(Comparator.reverseOrder());

    private final Deque<Path> madeDirectories = new ArrayDeque<>();
    private @Nullable String wayOut;
    private final Protection protection;
    private @Nullable Machine machine;
    private boolean isCovered;
    private Path path;

    private ReadOnlyCopy(Path given, Path original, List<String> rebuilt, List<String> outside) {
        protection = new Protection(outside, List.of(workspace.root()));
        this.given = given;
        this.original = original;
        this.search = new PathSearch(copy, rebuilt);
        this.path = original;
    }

    /**
     * Throws {@link CannotRunException} if the original cannot be kept safe.
     *
     * @param formerPlaces the real paths that the directory had while it was written
     * @param rebuilt globs for files whose content does not matter, such as logs for people
     * @param outside those of {@code --outside}
     */
    public static ReadOnlyCopy of(Path dir, List<Path> formerPlaces, List<String> rebuilt, List<String> outside)
            throws IOException {
        ReadOnlyCopy made = new ReadOnlyCopy(dir, dir.toRealPath(), rebuilt, outside);
        try {
            made.copy(made.original, made.copy);
            for (Path former : formerPlaces) {
                made.coverFormer(former);
            }
            made.isolate();
            return made;
        } catch (IOException | RuntimeException e) {
            made.close();
            throw e;
        }
    }

    /** Where to run what opens the copy. */
    public Machine machine() {
        if (machine == null) {
            machine = protection.machine(protection.rules());
        }
        return machine;
    }

    /** For an engine that can do without a supervisor, where the system has none. */
    public @Nullable Machine machineIfCovered() {
        return isCovered ? machine : null;
    }

    public Protection protection() {
        return protection;
    }

    /** Where such a command finds the copy: if possible, at the path that the engine knows. */
    public Path path() {
        return path;
    }

    /** For an engine that may hand the path to a daemon, which would see the original at {@link #path}. */
    public Path pathForDaemons() throws IOException {
        return !isCovered || wayBack() != null ? path : copy;
    }

    /** A directory that goes with the copy, for the command's other files. */
    public Path scratch() {
        return workspace.root();
    }

    private void copy(Path from, Path to) throws IOException {
        if (workspace.root().startsWith(from)) {
            throw new CannotRunException("cannot copy " + from + " into itself: set java.io.tmpdir to another place");
        }
        FileTrees.copy(from, to);
        covers.put(from, to);
        for (Path link : FileTrees.all(to)) {
            Path source = from.resolve(to.relativize(link));
            if (Files.isSymbolicLink(link) && (Files.isRegularFile(source) || Files.isDirectory(source))) {
                Path target = source.toRealPath();
                if (Files.isWritable(target) && covers.keySet().stream().noneMatch(target::startsWith)) {
                    wayOut = source + " leads to " + target;
                    copy(target, workspace.resolve("linked-" + covers.size()));
                }
            }
        }
    }

    private void coverFormer(Path former) throws IOException {
        String mention = former.equals(original) ? null : search.find(List.of(former.toString()));
        if (mention != null) {
            wayOut = mention;
            path = former;
            for (Path missing = former; !Files.exists(missing); missing = requireNonNull(missing.getParent())) {
                madeDirectories.add(missing);
            }
            former.toFile().mkdirs();
        }
        if (Files.isDirectory(former) && !workspace.root().startsWith(former)) {
            covers.put(former, copy);
        } else if (mention != null) {
            throw new CannotRunException(given + " was written at " + former + ", and " + mention + ": move it back");
        }
    }

    private void isolate() throws IOException {
        machine = Machine.inNamespaces(
                protection
                        .rules()
                        .freeing(covers.keySet().stream().map(RawNames::of).toList()),
                covers,
                false);
        if (machine != null) {
            protection.watch(machine);
            isCovered = true;
            return;
        }
        String wayBack = wayBack();
        if (wayBack != null) {
            throw new CannotRunException("cannot open a copy of " + given + " without risk to the original: " + wayBack
                    + ", and this system gives us no mount namespace (unshare --map-root-user --mount)");
        }
        path = copy;
    }

    /** A path may be stored in any spelling, and each ends with the directory's name and a subdirectory's. */
    private @Nullable String wayBack() throws IOException {
        List<String> spellings = new ArrayList<>();
        for (Path dir : List.of(original, given.toAbsolutePath().normalize())) {
            spellings.add(dir.toString());
            for (Path inner : FileTrees.all(copy)) {
                if (copy.equals(inner.getParent()) && Files.isDirectory(inner, LinkOption.NOFOLLOW_LINKS)) {
                    spellings.add(dir.getFileName() + "/" + inner.getFileName());
                }
            }
        }
        return wayOut != null ? wayOut : search.find(spellings);
    }

    @Override
    public void close() {
        if (machine != null) {
            machine.close();
        }
        workspace.close();
        madeDirectories.forEach(directory -> directory.toFile().delete()); // Only if it is still empty.
    }
}
