package dev.powercut.runner.campaign;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.engine.api.Locatable;
import dev.powercut.oracle.kv.PlainWorkload;
import dev.powercut.oracle.random.SeededRandom;
import dev.powercut.worker.torture.FlipSites;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Chooses the byte that a round flips. Nearly all bytes are in the middle of live values, so chance alone would seldom
 * test a header, a key, the end of a checksum's reach, or the scrub.
 *
 * @param seed that of the fill
 */
record FlipAim(Path dir, FlipSites sites, long seed) {
    private static final int MOST_DRAWS = 1000;
    private static final int HEADER = 32;
    private static final int TRAILER = 8;

    /** More than the largest value of a fill, so that some key is in it. */
    private static final int SEARCHED = 128 << 10;

    Flip choose(long round) throws IOException {
        SeededRandom random = new SeededRandom(SeededRandom.mix(~seed) + round);
        if (round % 2 == 1 && !sites.liveRecords().isEmpty()) {
            Locatable.Location live =
                    sites.liveRecords().get(random.below(sites.liveRecords().size()));
            return new Flip(live.file(), live.offset() + within(live.length(), random));
        }
        for (int draws = 1; ; draws++) {
            String file = sites.files().get(random.below(sites.files().size()));
            long offset = within(Files.size(dir.resolve(file)), random);
            if (round % 2 == 1) {
                return new Flip(file, nearNextKey(file, offset, random));
            } else if (round % 4 != 2 || !sites.isLive(file, offset) || draws == MOST_DRAWS) {
                return new Flip(file, offset);
            }
        }
    }

    private static long within(long length, SeededRandom random) {
        return switch (random.below(4)) {
            case 0 -> random.below((int) Math.min(length, HEADER));
            case 1 -> length - 1 - random.below((int) Math.min(length, TRAILER));
            default -> Math.floorMod(random.nextLong(), length);
        };
    }

    /** An engine that does not say where its records are mostly stores a key as it is, just behind a header. */
    private long nearNextKey(String file, long from, SeededRandom random) throws IOException {
        String prefix = PlainWorkload.keyPrefix(seed);
        try (InputStream in = Files.newInputStream(dir.resolve(file))) {
            in.skipNBytes(from);
            int key = new String(in.readNBytes(SEARCHED), ISO_8859_1).indexOf(prefix);
            return key < 0 ? from : Math.max(0, from + key + random.between(-HEADER / 2, prefix.length() - 1));
        }
    }
}
