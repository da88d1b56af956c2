package dev.powercut.oracle.chaos;

import static dev.powercut.engine.api.BlockStore.GRANULE;

import dev.powercut.engine.api.ObjectId;
import dev.powercut.oracle.chaos.evidence.Coverage;
import dev.powercut.oracle.chaos.evidence.EventLog;
import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.oracle.chaos.model.Content;
import dev.powercut.oracle.chaos.model.ObjectModel;
import dev.powercut.oracle.chaos.result.Count;
import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.chaos.world.World;
import dev.powercut.oracle.disk.SimulatedDisk;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The state of one seed that outlives every instance of the store: disk, model and evidence. */
@SuppressWarnings("EnumOrdinal") // Never stored.
final class Simulation {
    final World world;
    final EventLog timeline;
    final Coverage coverage = new Coverage();
    final SimulatedDisk disk;

    /** The workload's objects, and after them any that fill the store for a while. */
    final ArrayList<ObjectModel> objects = new ArrayList<>();

    final CallerBuffers buffers;
    private final long[] counts = new long[Count.values().length];
    private final Content content;
    private final ReusedMemory workspace;
    private int sequence;

    Simulation(World world, ReusedMemory workspace, @Nullable Consumer<TimelineEvent> listener) {
        this.world = world;
        timeline = new EventLog(listener);
        disk = new SimulatedDisk(world.diskProfile(), timeline, coverage, workspace.sectors);
        buffers = workspace.buffers;
        content = workspace.content;
        this.workspace = workspace;
    }

    /** On a copy of the other's disk, and with no objects. It ends the copy that was made before. */
    Simulation(Simulation original, EventLog timeline) {
        world = original.world;
        this.timeline = timeline;
        workspace = original.workspace;
        disk = new SimulatedDisk(original.disk, timeline, coverage, workspace.sectorsOfCopies);
        buffers = original.buffers;
        content = original.content;
    }

    /** For a blank disk. */
    void forgetObjects() {
        objects.clear();
        for (ObjectId id : ObjectNames.of(world.get(Knob.NAMES), world.get(Knob.OBJECTS))) {
            addObject(id, world.get(Knob.OBJECT_GRANULES) * GRANULE);
        }
    }

    ObjectModel addObject(ObjectId id, int usedBytes) {
        boolean immediateCommit = !world.configuration().volatileCache();
        ObjectModel object = new ObjectModel(id, usedBytes, content, immediateCommit, world.has(ChaosFault.BIT_ROT));
        objects.add(object);
        return object;
    }

    List<ObjectModel> spareObjects() {
        return objects.subList(world.get(Knob.OBJECTS), objects.size());
    }

    /** Those that exist, and that no operation works on. */
    List<ObjectModel> freeObjectsShuffled(SeededRandom dice) {
        List<ObjectModel> free = new ArrayList<>();
        for (ObjectModel object : objects) {
            if (!object.isBusy() && !object.acked().isAbsent()) {
                free.add(object);
                Collections.swap(free, free.size() - 1, dice.below(free.size()));
            }
        }
        return free;
    }

    int nextSequence() {
        return ++sequence;
    }

    long countOf(Count count) {
        return counts[count.ordinal()];
    }

    void count(Count count) {
        counts[count.ordinal()]++;
    }

    /** Those that are not 0, and the disk's requests. */
    Map<Count, Long> counts() {
        Map<Count, Long> all = new EnumMap<>(Count.class);
        for (Count count : Count.values()) {
            if (countOf(count) > 0) {
                all.put(count, countOf(count));
            }
        }
        all.put(Count.DISK_OPS, disk.requestCount());
        return all;
    }

    /** Whether the running store has met an injected fault, and so may fail or stop. */
    boolean faulted() {
        return disk.faults().errorDelivered() || disk.faults().rotDelivered();
    }

    boolean allStable() {
        for (ObjectModel object : objects) {
            if (!object.isStable()) {
                return false;
            }
        }
        return true;
    }

    int existingObjects() {
        int existing = 0;
        for (ObjectModel object : objects) {
            existing += object.acked().isAbsent() ? 0 : 1;
        }
        return existing;
    }

    /** Any write may need a data block of its own. */
    boolean writeFits() {
        return existingObjects() < world.get(Knob.DATA_BLOCKS);
    }
}
