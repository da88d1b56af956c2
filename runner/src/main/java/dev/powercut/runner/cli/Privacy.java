package dev.powercut.runner.cli;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.Inode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Reports and findings quote the user's files. Once this process has read one that not everybody may read, what it
 * writes is for its owner alone.
 */
public final class Privacy {
    private static final int READABLE_BY_ALL = 0044;
    private static final int OWNERS_BITS = 0700;

    /** Files and directories that keep others from what we have read. An output inside one is as safe as that is. */
    private static final Set<Path> GUARDS = ConcurrentHashMap.newKeySet();

    private static volatile boolean recordedPrivateFile;

    private Privacy() {}

    /** For an input. One that is missing, or a pipe, says nothing. */
    public static void noteInput(Path input) {
        if (!hasModes() || !(Files.isRegularFile(input) || Files.isDirectory(input))) {
            return;
        }
        try {
            for (Path path = input.toRealPath(); path != null; path = path.getParent()) {
                // To reach a file takes x on the directories above it.
                int needed = Files.isSameFile(path, input) ? READABLE_BY_ALL : 0011;
                if ((Attributes.modeOf(path) & needed) != needed) {
                    GUARDS.add(path);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For the files that a subject started with, made or changed. */
    public static void noteRecorded(FileSystemModel model) {
        IntStream atStart = model.start().inodes().values().stream().mapToInt(Inode::mode);
        IntStream later = model.calls().stream()
                .mapToInt(call -> call instanceof FileCall.Link link
                        ? link.node().mode()
                        : call instanceof FileCall.Chmod chmod ? chmod.mode() : READABLE_BY_ALL);
        if (IntStream.concat(atStart, later).anyMatch(mode -> (mode & READABLE_BY_ALL) != READABLE_BY_ALL)) {
            recordedPrivateFile = true;
        }
    }

    /** Call it before writing to a file or directory of ours. A device, such as standard output, is left alone. */
    public static void protect(Path output) throws IOException {
        if ((recordedPrivateFile || !GUARDS.isEmpty())
                && !output.startsWith("/dev/fd")
                && !output.startsWith("/dev/stdout")
                && (Files.isRegularFile(output) || Files.isDirectory(output))) {
            Path real = output.toRealPath();
            int mode = Attributes.modeOf(real);
            if ((recordedPrivateFile || !GUARDS.stream().allMatch(real::startsWith)) && (mode & ~OWNERS_BITS) != 0) {
                Attributes.setMode(real, mode & OWNERS_BITS);
            }
        }
    }

    private static boolean hasModes() {
        return FileSystems.getDefault().supportedFileAttributeViews().contains("unix");
    }
}
