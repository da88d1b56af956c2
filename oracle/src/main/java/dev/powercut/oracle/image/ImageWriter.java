package dev.powercut.oracle.image;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** Makes real files of an image's inodes. */
record ImageWriter(DirectoryImage image, Path directory) {
    private static final Set<OpenOption> NEW_FILE = Set.of(CREATE_NEW, WRITE);

    /** Creates the inode with all that it holds. The first name of a hard-linked file must be made first. */
    void create(String path, Inode inode) throws IOException {
        Path real = RawNames.resolve(directory, path);
        String firstName = image.hardLinks.get(path);
        if (firstName != null) {
            Files.createLink(real, RawNames.resolve(directory, firstName));
            return;
        }
        if (inode.isFile()) {
            try (FileChannel file = FileChannel.open(real, NEW_FILE)) {
                inode.content.writeTo(file);
            }
        } else if (inode.isDirectory()) {
            Files.createDirectory(real);
            for (Map.Entry<String, Inode> entry : inode.entries().entrySet()) {
                create(RawNames.join(path, entry.getKey()), entry.getValue());
            }
        } else {
            FileTrees.symlink(inode.target(), real);
        }
        // Java opens a file to set its time, which the mode may forbid.
        date(real, inode);
        inode.attributes.writeTo(real);
    }

    static void date(Path real, Inode inode) throws IOException {
        Times.set(real, Times.afterRestart(inode.modified));
    }
}
