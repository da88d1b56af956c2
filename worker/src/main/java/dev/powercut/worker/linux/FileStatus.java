package dev.powercut.worker.linux;

import org.jspecify.annotations.Nullable;

/**
 * What {@code statx} says of an inode.
 *
 * @param mode its type and permission bits
 * @param modified in nanoseconds since 1970
 */
public record FileStatus(Id id, int mode, int links, long size, long modified) {
    private static final int TYPE = 0170000;

    /** A number is given to another inode once it is free. The time of birth tells them apart, where it is kept. */
    public record Id(long device, long number, long born) {
        // Spelled out, since the generated methods take a fresh JVM long to link.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Id id && number == id.number && device == id.device && born == id.born;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(number);
        }
    }

    public boolean isFile() {
        return (mode & TYPE) == 0100000;
    }

    public boolean isDirectory() {
        return (mode & TYPE) == 0040000;
    }

    public boolean isLink() {
        return (mode & TYPE) == 0120000;
    }

    public boolean isPipe() {
        return (mode & TYPE) == 0010000;
    }

    public boolean isBlockDevice() {
        return (mode & TYPE) == 0060000;
    }

    public boolean isDevice() {
        return isBlockDevice() || (mode & TYPE) == 0020000;
    }

    /** Whether a crash state can hold it, unlike a socket, a FIFO or a device. */
    public boolean isStored() {
        return isFile() || isDirectory() || isLink();
    }

    public int permissions() {
        return mode & 07777;
    }
}
