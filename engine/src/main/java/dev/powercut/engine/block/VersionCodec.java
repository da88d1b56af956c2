package dev.powercut.engine.block;

import dev.powercut.engine.api.ObjectId;
import java.nio.ByteBuffer;

/**
 * An entry: one version on the disk, in the journal, the table or the heap. Big-endian, with sizes in bytes:
 *
 * <pre>
 * kind 1, stable 1, inode 8, stripe 8, sequence 8, previous 8, number 8,
 * bitmap 4, granules 4, written 4, location 4, payload sum 4, then 4 for each checksum block
 * </pre>
 */
public final class VersionCodec {
    private static final int FIXED_BYTES = 62;
    private static final Version.Placement[] PLACEMENTS = Version.Placement.values();

    private final int sumCount;

    VersionCodec(int sumCount) {
        this.sumCount = sumCount;
    }

    int entryBytes() {
        return FIXED_BYTES + Integer.BYTES * sumCount;
    }

    /** Writes the entry at the buffer's position. Its first byte is never zero. */
    public void encode(Version version, ByteBuffer out) {
        out.put(version.placement.code).put((byte) (version.stable ? 1 : 0));
        out.putLong(version.object.inode()).putLong(version.object.stripe());
        out.putLong(version.sequence).putLong(version.previous).putLong(version.number);
        out.putInt(version.bitmap).putInt(version.granules).putInt(version.written);
        out.putInt(version.location).putInt(version.payloadSum);
        // In bulk: a short run never meets the compiler that makes a loop of single ints cheap.
        out.asIntBuffer().put(version.sums);
        out.position(out.position() + Integer.BYTES * sumCount);
    }

    /** Reads the entry at the buffer's position. */
    public Version decode(ByteBuffer in) {
        Version.Placement placement = placementOf(in.get());
        boolean stable = in.get() != 0;
        Version version = new Version(new ObjectId(in.getLong(), in.getLong()), placement, stable, new int[sumCount]);
        version.sequence = in.getLong();
        version.previous = in.getLong();
        version.number = in.getLong();
        version.bitmap = in.getInt();
        version.granules = in.getInt();
        version.written = in.getInt();
        version.location = in.getInt();
        version.payloadSum = in.getInt();
        in.asIntBuffer().get(version.sums);
        in.position(in.position() + Integer.BYTES * sumCount);
        return version;
    }

    private static Version.Placement placementOf(byte code) {
        for (Version.Placement placement : PLACEMENTS) {
            if (placement.code == code) {
                return placement;
            }
        }
        throw new CorruptionException("kind of an entry", Version.Placement.BASE.code, code);
    }
}
