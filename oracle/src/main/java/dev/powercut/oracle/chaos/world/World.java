package dev.powercut.oracle.chaos.world;

import static dev.powercut.engine.api.BlockStore.OBJECT_SIZE;

import dev.powercut.engine.api.Disk;
import dev.powercut.engine.api.Geometry;
import dev.powercut.engine.api.StoreConfig;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.disk.DiskProfile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All that is fixed before a seed's first step. A world that exists is valid. */
@SuppressWarnings("EnumOrdinal") // Never stored.
public final class World {
    private final Configuration configuration;
    private final Map<Knob, Integer> knobs = new EnumMap<>(Knob.class);

    /** The same by ordinal, since every step asks for some. */
    private final int[] values = new int[Knob.values().length];

    private final Set<ChaosFault> faults = EnumSet.noneOf(ChaosFault.class);

    /** Knobs that are not given keep their standard value. */
    public World(Configuration configuration, Map<Knob, Integer> given, Set<ChaosFault> faults) {
        this.configuration = configuration;

        for (Knob knob : Knob.values()) {
            int value = given.getOrDefault(knob, knob.standard());
            knob.check(value);
            knobs.put(knob, value);
            values[knob.ordinal()] = value;
        }
        checkWeights(given);
        checkGeometry();
        this.faults.addAll(faults);
        if (configuration.checksumBlock() == 0) {
            this.faults.remove(ChaosFault.BIT_ROT); // No store could notice it.
        }
    }

    /** Those that are not given count with their standard value. */
    static void checkWeights(Map<Knob, Integer> given) {
        for (Knob knob : Knob.values()) {
            if (knob.isWeight() && given.getOrDefault(knob, knob.standard()) != 0) {
                return;
            }
        }
        throw new CannotRunException("every weight is 0, so no step could do anything");
    }

    /** 32 KiB, and 512 bytes per data block, in whole sectors. */
    public static int smallestMetadataKib(int dataBlocks) {
        return 32 + (dataBlocks + 7) / 8 * 4;
    }

    public Configuration configuration() {
        return configuration;
    }

    public int get(Knob knob) {
        return values[knob.ordinal()];
    }

    public Map<Knob, Integer> knobs() {
        return Collections.unmodifiableMap(knobs);
    }

    public boolean has(ChaosFault fault) {
        return faults.contains(fault);
    }

    public Set<ChaosFault> faults() {
        return Collections.unmodifiableSet(faults);
    }

    public Geometry geometry() {
        return new Geometry(get(Knob.METADATA_KIB) * 1024L, get(Knob.JOURNAL_KIB) * 1024L, get(Knob.DATA_BLOCKS));
    }

    public StoreConfig storeConfig() {
        int checksumBlock = Math.min(OBJECT_SIZE, configuration.checksumBlock() << get(Knob.CHECKSUM_DOUBLINGS));
        return new StoreConfig(get(Knob.DEVICE), geometry(), !configuration.volatileCache(), checksumBlock);
    }

    public DiskProfile diskProfile() {
        return new DiskProfile(
                get(Knob.DEVICE),
                geometry(),
                configuration.volatileCache(),
                get(Knob.CACHE_SURVIVAL),
                get(Knob.CACHE_PATTERNS),
                get(Knob.IO_LATENCY),
                get(Knob.FSYNC_LATENCY),
                get(Knob.STALLS),
                get(Knob.SLOW_FSYNC));
    }

    /** How it differs from a plain world, as {@code name=value} words; empty if it does not. */
    public String differences() {
        List<String> words = new ArrayList<>();
        for (Knob knob : Knob.values()) {
            if (get(knob) != knob.standard()) {
                words.add(knob.label() + "=" + get(knob));
            }
        }
        if (!faults.isEmpty()) {
            words.add("faults=" + ChaosFault.join(faults));
        }
        return String.join(" ", words);
    }

    private void checkGeometry() {
        for (Knob area : List.of(Knob.METADATA_KIB, Knob.JOURNAL_KIB)) {
            if (get(area) * 1024L % Disk.SECTOR != 0) {
                throw new CannotRunException("--" + area.label() + " must be a multiple of 4, not " + get(area));
            }
        }
        int needed = smallestMetadataKib(get(Knob.DATA_BLOCKS));
        if (get(Knob.METADATA_KIB) < needed) {
            throw new CannotRunException("--metadata-kib must be at least " + needed + " for " + get(Knob.DATA_BLOCKS)
                    + " data blocks, not " + get(Knob.METADATA_KIB));
        }
    }
}
