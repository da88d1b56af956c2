package dev.powercut.runner.cli;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * No output lands on an input, on another output, or inside a directory under test, through any spelling or link, and
 * whether or not it exists yet. Checking it changes no file.
 */
public final class OutputRule {
    /** As many as Linux follows. */
    private static final int MOST_LINKS = 40;

    /** What a command does with a path. */
    public enum Use {
        /** A file or directory that it reads. No output may be in it. */
        INPUT,
        /** A directory that an engine or program works in, or that is judged. No output may be in it. */
        UNDER_TEST,
        /** A class-path entry. Such a directory is often the working one, so only its classes are guarded. */
        CLASSES,
        /** A file that it writes. */
        OUTPUT,
        /** A file that it reads and adds to. Like a ledger, it may be in a directory under test. */
        UPDATED,
        /** A directory in which it makes entries with new names. It may hold the other paths. */
        OUTPUT_DIRECTORY
    }

    private record Entry(Use use, String name, Path given, Path real) {
        @Override
        public String toString() {
            return name + " " + given;
        }
    }

    private final List<Entry> entries = new ArrayList<>();

    /** {@code name} is for the message, usually an option's. The path {@code -} is a standard stream. */
    public void add(Use use, String name, Path path) {
        boolean isDevice = Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
        if (!isDevice && !(path.toString().equals("-") && (use == Use.INPUT || use == Use.OUTPUT))) {
            entries.add(new Entry(use, name, path, resolve(path.toAbsolutePath(), MOST_LINKS)));
        }
    }

    public void check() {
        for (int i = 0; i < entries.size(); i++) {
            Entry output = entries.get(i);
            boolean writes =
                    output.use == Use.OUTPUT || output.use == Use.UPDATED || output.use == Use.OUTPUT_DIRECTORY;
            for (int j = 0; writes && j < entries.size(); j++) {
                if (i != j && clash(output, entries.get(j))) {
                    boolean same = isSame(output.real, entries.get(j).real);
                    throw new CannotRunException(
                            output + (same ? " is the same as " : " is part of ") + entries.get(j) + ": name another");
                }
            }
            if (output.use == Use.OUTPUT) {
                requireWritable(output);
            }
        }
    }

    /** Now, and not after a long run or once another output has been emptied. */
    private static void requireWritable(Entry output) {
        Path directory = Objects.requireNonNullElse(output.real.getParent(), output.real);
        refuseIf(Files.isDirectory(output.real), "cannot write " + output + ": it is a directory");
        refuseIf(!Files.isDirectory(directory), "cannot write " + output + ": no such directory");
        refuseIf(
                !Files.isWritable(Files.exists(output.real) ? output.real : directory),
                "cannot write " + output + ": permission denied");
    }

    private static boolean clash(Entry output, Entry other) {
        return switch (other.use) {
            case OUTPUT_DIRECTORY -> output.use != Use.OUTPUT_DIRECTORY && isSame(output.real, other.real);
            case OUTPUT, UPDATED -> isWithin(output.real, other.real);
            case CLASSES ->
                (!Files.isDirectory(other.real) || output.real.toString().endsWith(".class"))
                        && isWithin(output.real, other.real);
            case INPUT, UNDER_TEST ->
                !(output.use == Use.UPDATED && other.use == Use.UNDER_TEST)
                        && (isWithin(output.real, other.real) || isLinkedFrom(output.real, other.real));
        };
    }

    private static boolean isWithin(Path path, Path top) {
        for (Path above = path; above != null; above = above.getParent()) {
            if (isSame(above, top)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a hard or symbolic link in the directory leads to the path, or to a directory above it. */
    private static boolean isLinkedFrom(Path path, Path directory) {
        if (!Files.isDirectory(directory)) {
            return false;
        }
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(directory)) {
            for (Path entry : listing) {
                if (Files.isSymbolicLink(entry)
                        ? isWithin(path, resolve(entry, MOST_LINKS))
                        : isSame(path, entry) || isLinkedFrom(path, entry)) {
                    return true;
                }
            }
            return false;
        } catch (IOException unreadable) {
            return false; // The command itself will say so.
        }
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException oneIsMissing) {
            return false; // Equal paths are the same without a look.
        }
    }

    /** Where the kernel would create it. {@link Path#toRealPath} refuses a path, or a link's target, that is missing. */
    private static Path resolve(Path absolute, int linksLeft) {
        Path real = Objects.requireNonNull(absolute.getRoot());
        for (Path name : absolute) {
            Path next = real.resolve(name).normalize();
            try {
                real = linksLeft > 0 && Files.isSymbolicLink(next)
                        ? resolve(real.resolve(Files.readSymbolicLink(next)), linksLeft - 1)
                        : next;
            } catch (IOException e) {
                throw new CannotRunException("cannot follow " + Texts.explain(e), e);
            }
        }
        return real;
    }
}
