package dev.powercut.engine.block;

import static dev.powercut.engine.api.Disk.SECTOR;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * A sector of metadata: a CRC32C of the rest, a magic number, and the content. A sector lands whole or not at all, so a
 * wrong checksum means damage, never a power loss.
 */
public final class SealedSector {
    /** Where the content starts. */
    public static final int CONTENT = 8;

    static final byte[] ZEROS = new byte[SECTOR];

    private static final int MAGIC = 4;

    private final byte[] bytes = new byte[SECTOR];
    private final ByteBuffer buffer = ByteBuffer.wrap(bytes);
    private final int magic;

    /** A blank sector for content of the kind that this magic number names. */
    public SealedSector(int magic) {
        this.magic = magic;
    }

    /** The sector, positioned at the start of its content. */
    public ByteBuffer content() {
        return buffer.position(CONTENT);
    }

    /** Seals the content and writes it. */
    public void write(RequestBatch batch, long sector) {
        batch.write(sector, seal(), 0, SECTOR);
    }

    byte[] seal() {
        buffer.putInt(MAGIC, magic).putInt(0, checksum());
        return bytes;
    }

    /** Replaces the content with what the disk holds. Call {@link #verify} before trusting it. */
    public void read(RequestBatch batch, long sector) {
        batch.read(sector, bytes, 0, SECTOR);
    }

    /** Whether the sector claims to be of the expected kind. */
    public boolean hasMagic() {
        return buffer.getInt(MAGIC) == magic;
    }

    /**
     * Throws if the checksum is that of a sector of this kind whose content starts with this number, but the magic or
     * the number differs. Such damage would otherwise pass for a sector that was never written.
     */
    public void verifyUnlessForeign(long sector, long firstNumber) {
        byte[] due = ByteBuffer.allocate(Integer.BYTES + Long.BYTES)
                .putInt(magic)
                .putLong(firstNumber)
                .array();
        CRC32C crc = new CRC32C();
        crc.update(due);
        crc.update(bytes, MAGIC + due.length, SECTOR - MAGIC - due.length);
        if ((int) crc.getValue() == buffer.getInt(0)) {
            verify(sector);
        }
    }

    boolean isBlank() {
        return buffer.getLong(0) == 0 && Arrays.equals(bytes, ZEROS);
    }

    /** Throws unless the sector is intact and of the expected kind. */
    public void verify(long sector) {
        if (!hasMagic()) {
            throw new CorruptionException("magic of sector " + sector, magic, buffer.getInt(MAGIC));
        }
        if (buffer.getInt(0) != checksum()) {
            throw new CorruptionException(
                    "checksum of sector " + sector,
                    Integer.toUnsignedLong(buffer.getInt(0)),
                    Integer.toUnsignedLong(checksum()));
        }
    }

    private int checksum() {
        return Checksums.crc(bytes, MAGIC, SECTOR - MAGIC);
    }
}
