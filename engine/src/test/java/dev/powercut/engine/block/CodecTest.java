package dev.powercut.engine.block;

import static dev.powercut.engine.api.BlockStore.GRANULE;
import static dev.powercut.engine.api.BlockStore.OBJECT_SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.engine.api.Disk;
import dev.powercut.engine.api.ObjectId;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class CodecTest {
    @Property(seed = "1", tries = 100)
    void anEntryComesBackAsItWas(
            @ForAll Version.Placement placement,
            @ForAll boolean stable,
            @ForAll @IntRange(max = 32) int sums,
            @ForAll long seed) {
        Random random = new Random(seed);
        Version version = new Version(
                new ObjectId(random.nextLong(), random.nextLong()),
                placement,
                stable,
                random.ints(sums).toArray());
        version.sequence = random.nextLong();
        version.previous = random.nextLong();
        version.number = random.nextLong();
        version.bitmap = random.nextInt();
        version.granules = random.nextInt();
        version.written = random.nextInt();
        version.location = random.nextInt();
        version.payloadSum = random.nextInt();
        VersionCodec codec = new VersionCodec(sums);
        ByteBuffer buffer = ByteBuffer.allocate(codec.entryBytes());

        codec.encode(version, buffer);

        assertThat(buffer.hasRemaining()).isFalse();
        assertThat(codec.decode(buffer.flip())).usingRecursiveComparison().isEqualTo(version);
    }

    @Example
    void noTwoArrangementsOfEmptyAndFullGranulesHaveOneSum() {
        Set<Integer> sums = new HashSet<>();
        byte[] data = new byte[8 * GRANULE];
        for (int full = 0; full < 256; full++) {
            for (int granule = 0; granule < 8; granule++) {
                Arrays.fill(data, granule * GRANULE, (granule + 1) * GRANULE, (byte) -(full >> granule & 1));
            }
            sums.add(Checksums.sum(data, Granules.range(0, 8)));
        }
        assertThat(sums).hasSize(256);
    }

    @Example
    void anEntryHasTheDocumentedLayout() {
        Version version = new Version(new ObjectId(1, 2), Version.Placement.PATCH, true, new int[] {11});
        version.sequence = 3;
        version.previous = 4;
        version.number = 5;
        version.bitmap = 6;
        version.granules = 7;
        version.written = 8;
        version.location = 9;
        version.payloadSum = 10;
        ByteBuffer buffer = ByteBuffer.allocate(66);

        new VersionCodec(1).encode(version, buffer);

        assertThat(HexFormat.of().formatHex(buffer.array()))
                .isEqualTo("5001" + "%016x".repeat(5).formatted(1, 2, 3, 4, 5)
                        + "%08x".repeat(6).formatted(6, 7, 8, 9, 10, 11));
    }

    @Property(seed = "1", tries = 200)
    void aSealedSectorShowsAnyChangedByte(
            @ForAll @IntRange(max = Disk.SECTOR - 1) int offset, @ForAll @IntRange(min = 1, max = 255) int flip) {
        SealedSector sector = new SealedSector(0x41424344);
        sector.content().putLong(offset);
        byte[] bytes = sector.seal();
        sector.verify(3);

        bytes[offset] ^= (byte) flip;

        assertThatThrownBy(() -> sector.verify(3)).hasMessageContaining("of sector 3: expected");
    }

    @Property(seed = "1", tries = 30)
    void sumsFollowPartialWritesAndKeepShowingDamage(@ForAll @IntRange(max = 5) int shift, @ForAll long seed) {
        Random random = new Random(seed);
        Checksums checksums = new Checksums(GRANULE << shift);
        byte[] stored = new byte[OBJECT_SIZE];
        byte[] data = new byte[OBJECT_SIZE];
        Version version = new Version(new ObjectId(1, 0), Version.Placement.PATCH, true, new int[checksums.blocks]);
        for (int i = 0; i < 6; i++) {
            int first = random.nextInt(Granules.PER_OBJECT);
            int count = 1 + random.nextInt(Granules.PER_OBJECT - first);
            random.nextBytes(data);
            version.granules = Granules.range(first, count);
            int replaced = version.granules & version.written;
            version.written |= version.granules;
            checksums.update(version, replaced, stored, data);
            System.arraycopy(data, first * GRANULE, stored, first * GRANULE, count * GRANULE);
            checksums.verify(version, Granules.ALL, stored, stored);
        }

        stored[Granules.first(version.written) * GRANULE + random.nextInt(GRANULE)] ^= 1;

        assertThatThrownBy(() -> checksums.verify(version, Granules.ALL, stored, stored))
                .isInstanceOf(CorruptionException.class);
    }

    @Property(seed = "1", tries = 200)
    void runsSplitASetOfGranulesAtItsGaps(@ForAll int granules) {
        for (int left = granules; left != 0; left &= ~Granules.firstRun(left)) {
            int run = Granules.firstRun(left);
            assertThat(run).isEqualTo(Granules.range(Granules.first(left), Integer.bitCount(run)));
            assertThat(left & (run | run << 1)).isEqualTo(run);
        }
    }
}
