package dev.powercut.oracle.image;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * Keeps written bytes in files that have no name, so nothing is left if we are killed. They are read through a mapping,
 * and the room is given back when that is collected. They are never written through it: a full disk would be a SIGBUS.
 */
final class Spool {
    private static final int FILE_BYTES = 64 << 20;
    /** The heap alone may give the collector no reason to run before the disk is full of dead files. */
    private static final int FILES_BETWEEN_COLLECTIONS = 64;

    private static @Nullable Spool current;
    private static int files;

    private final FileChannel file;
    private final ByteBuffer mapping;
    private int used;

    private Spool(int size) throws IOException {
        if (++files % FILES_BETWEEN_COLLECTIONS == 0) {
            System.gc();
        }
        file = FileChannel.open(Files.createTempFile("powercut-", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
        FileImage.write(file, ByteBuffer.allocate(1), size - 1L);
        mapping = file.map(FileChannel.MapMode.READ_ONLY, 0, size);
    }

    static synchronized Bytes add(ByteBuffer source) {
        int count = source.remaining();
        try {
            // An interrupt of any thread that was writing closes the file.
            if (current == null || !current.file.isOpen() || count > current.mapping.capacity() - current.used) {
                if (current != null) {
                    current.file.close();
                }
                current = new Spool(Math.max(FILE_BYTES, count));
            }
            FileImage.write(current.file, source.slice(), current.used);
            current.used += count;
            return new Bytes(current.mapping, current.used - count, count);
        } catch (IOException e) {
            throw new UncheckedIOException(new IOException(
                    "cannot keep the recorded writes in " + System.getProperty("java.io.tmpdir")
                            + " (-Djava.io.tmpdir names another place): " + e.getMessage(),
                    e));
        }
    }
}
