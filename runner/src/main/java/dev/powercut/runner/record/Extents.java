package dev.powercut.runner.record;

import dev.powercut.engine.log.DurableFiles;
import dev.powercut.oracle.trace.Kernel.RealFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens real files, and asks a helper where they have data: Java has no {@code SEEK_DATA}. */
final class Extents implements Closeable {
    private final PerlHelper helper;
    private int lastKey;

    Extents(Path home) {
        helper = new PerlHelper("extents.pl", home);
    }

    synchronized RealFile open(Path path) throws IOException {
        int key = ++lastKey;
        helper.ask("open " + key + " " + PerlHelper.word(path));
        Object inode = inodeAt(path);
        FileChannel file = FileChannel.open(path);
        return new RealFile() {
            @Override
            public void read(ByteBuffer into, long offset) throws IOException {
                DurableFiles.readFully(file, into, offset + into.position());
            }

            @Override
            public long[] extents() throws IOException {
                return helper.ask("extents " + key);
            }

            @Override
            public boolean isAt(Path other) {
                try {
                    return inode.equals(inodeAt(other));
                } catch (IOException gone) {
                    return false;
                }
            }

            @Override
            public void close() throws IOException {
                file.close();
                helper.ask("close " + key);
            }
        };
    }

    private static Object inodeAt(Path path) throws IOException {
        return Files.getAttribute(path, "fileKey");
    }

    @Override
    public void close() {
        helper.close();
    }
}
