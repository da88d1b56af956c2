package dev.powercut.oracle.disk;

import static dev.powercut.engine.api.Disk.SECTOR;

import dev.powercut.engine.api.Disk;
import dev.powercut.engine.api.Geometry;
import dev.powercut.oracle.chaos.evidence.Coverage;
import dev.powercut.oracle.chaos.evidence.EventLog;
import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** A small disk whose content is written as text, one letter per sector and a dot for zeros. */
final class DiskRig {
    static final int TRIALS = 600;
    static final Geometry GEOMETRY = new Geometry(16 * SECTOR, 16 * SECTOR, 2);

    final List<TimelineEvent> events = new ArrayList<>();
    final List<Boolean> completions = new ArrayList<>();
    final EventLog timeline = new EventLog(events::add);
    final SimulatedDisk disk;
    Disk store;

    DiskRig(DiskProfile profile, long seed) {
        disk = new SimulatedDisk(profile, timeline, new Coverage(), new SectorPool());
        disk.drawFrom(new SeededRandom(seed));
        store = disk.connect();
    }

    /** On a copy of the other's disk. */
    DiskRig(DiskRig original) {
        disk = new SimulatedDisk(original.disk, timeline, new Coverage(), new SectorPool());
        store = disk.connect();
    }

    static DiskProfile profile(boolean volatileCache) {
        return new DiskProfile(0, GEOMETRY, volatileCache, 50, 0, 200, 2000, 0, 0);
    }

    /** How often each outcome of the experiment occurs, over many seeds. */
    static Map<String, Integer> outcomes(DiskProfile profile, Function<DiskRig, String> experiment) {
        Map<String, Integer> counts = new TreeMap<>();
        for (int seed = 0; seed < TRIALS; seed++) {
            counts.merge(experiment.apply(new DiskRig(profile, seed)), 1, Integer::sum);
        }
        return counts;
    }

    static String letters(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < bytes.length; at += SECTOR) {
            boolean uniform = Arrays.equals(bytes, at, at + SECTOR - 1, bytes, at + 1, at + SECTOR);
            text.append(!uniform ? '?' : bytes[at] == 0 ? '.' : (char) (bytes[at] & 0xFF));
        }
        return text.toString();
    }

    DiskRig submit(int sector, String letters) {
        byte[] bytes = new byte[letters.length() * SECTOR];
        for (int i = 0; i < letters.length(); i++) {
            Arrays.fill(bytes, i * SECTOR, (i + 1) * SECTOR, (byte) letters.charAt(i));
        }
        store.write(0, (long) sector * SECTOR, bytes, 0, bytes.length, completions::add);
        Arrays.fill(bytes, (byte) '!');
        return this;
    }

    DiskRig write(int sector, String letters) {
        return submit(sector, letters).settle();
    }

    DiskRig fsync() {
        store.fsync(0, completions::add);
        return settle();
    }

    DiskRig settle() {
        while (!disk.isIdle()) {
            disk.runEvent();
        }
        return this;
    }

    DiskRig losePower() {
        disk.losePower();
        return restart();
    }

    DiskRig restart() {
        store = disk.connect();
        return this;
    }

    String read(int sectors) {
        byte[] bytes = new byte[sectors * SECTOR];
        Arrays.fill(bytes, (byte) '!');
        store.read(0, 0, bytes, 0, bytes.length, completions::add);
        settle();
        return letters(bytes);
    }
}
