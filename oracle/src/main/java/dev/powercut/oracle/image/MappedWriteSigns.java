package dev.powercut.oracle.image;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.util.List;

/** How a file system gives away that a program stored into a shared mapping of a file. */
enum MappedWriteSigns {
    /** The first store into each page moves the file's change time. */
    CHANGE_TIME,
    /** On tmpfs a store into a page that was read before moves no time, but {@code mmap} counts as an access. */
    ACCESS_TIME,
    NONE;

    static MappedWriteSigns of(Path directory) throws IOException {
        if (List.of("ext4", "xfs", "btrfs")
                .contains(Files.getFileStore(directory).type())) {
            return CHANGE_TIME;
        }
        Path probe = Files.write(directory.resolve("probe"), new byte[1]);
        rearm(probe);
        Files.readAllBytes(probe);
        boolean noticed = FileStamp.of(probe).accessed().toMillis() != 0;
        Files.delete(probe);
        return noticed ? ACCESS_TIME : NONE;
    }

    /** With {@code relatime}, an access is noted only if the last one is older than the last change. */
    static void rearm(Path file) throws IOException {
        Files.getFileAttributeView(file, BasicFileAttributeView.class).setTimes(null, FileTime.fromMillis(0), null);
    }

    boolean ruleOutAStore(FileStamp before, FileStamp now) {
        return this == CHANGE_TIME || (this == ACCESS_TIME && now.accessed().equals(before.accessed()));
    }
}
