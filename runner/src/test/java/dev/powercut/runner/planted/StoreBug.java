package dev.powercut.runner.planted;

import dev.powercut.oracle.chaos.world.ChaosOptions;
import dev.powercut.oracle.chaos.world.Configuration;
import dev.powercut.oracle.chaos.world.Worlds;
import dev.powercut.runner.testing.Project;
import dev.powercut.worker.chaos.StoreChoice;
import dev.powercut.worker.chaos.StoreTester;
import dev.powercut.worker.load.ClassPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * A planted bug in one block store. One under {@code planted/block} is in code that both share, and must be caught in
 * each. Under the store's name, a field has a seed of the default run that catches it, and the check that fails.
 */
record StoreBug(PlantedBug bug, String store) {
    private static final int SEEDS = 200;

    static List<StoreBug> all() {
        return PlantedBug.of("block", "journal", "heap").stream()
                .flatMap(bug -> storesOf(bug).stream().map(store -> new StoreBug(bug, store)))
                .toList();
    }

    private static List<String> storesOf(PlantedBug bug) {
        return bug.engine().equals("block") ? List.of("journal", "heap") : List.of(bug.engine());
    }

    /** Those of the seeds from 0 to 199 that run this store. */
    long[] seeds() {
        return LongStream.range(0, SEEDS)
                .filter(seed -> Configuration.ofSeed(seed).journalStore() == store.equals("journal"))
                .toArray();
    }

    /** With the field {@code missed}, which says why, the bug is kept as one that the default run does not catch, in the stores that have no seed. */
    boolean isKnownMiss() {
        return bug.has("missed") && !bug.has(store);
    }

    long recordedSeed() {
        return Long.parseLong(bug.field(store).split(" ", 2)[0]);
    }

    String recordedCheck() {
        return bug.field(store).split(" ", 2)[1];
    }

    /** Rewrites this store's field in the bug's file. */
    void record(long seed, String check) {
        Path file = Project.root().resolve("runner/src/test/resources/planted/" + bug.id() + ".bug");
        String field = store + ": " + seed + " " + check + "\n";
        try {
            synchronized (bug) {
                String text = Files.readString(file);
                Files.writeString(
                        file,
                        bug.has(store)
                                ? text.replaceFirst("(?m)^" + store + ":.*\n", field)
                                : text.replaceFirst("\n@@", field + "\n@@"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Compiles the bug under {@code scratch}, unless it is there already. */
    StoreTester job(Path scratch, Worlds worlds) {
        Path classes = scratch.resolve(bug.id());
        synchronized (bug) {
            if (!Files.exists(classes)) {
                bug.compileInto(classes);
            }
        }

        return new StoreTester(
                new StoreChoice("", new ClassPath(List.of(classes))),
                new ChaosOptions(ChaosOptions.STANDARD_STEPS, null, worlds, Map.of(), Set.of()));
    }

    @Override
    public String toString() {
        return bug.engine().equals(store) ? bug.id() : bug.id() + " (" + store + ")";
    }
}
