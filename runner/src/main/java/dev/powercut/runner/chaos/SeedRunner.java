package dev.powercut.runner.chaos;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.oracle.chaos.result.Status;
import dev.powercut.oracle.chaos.world.World;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.process.CallEnd;
import dev.powercut.runner.process.Worker;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.process.WorkerPool;
import dev.powercut.worker.chaos.SeedJob;
import dev.powercut.worker.chaos.StoreChoice;
import dev.powercut.worker.chaos.StoreTester;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The one way to run seeds, for every front. Each result that it gives carries its {@code reproduce} command. */
final class SeedRunner {
    private final StoreTester job;
    private final WorkerSettings settings;

    /** Refuses a store or a world that is wrong, before any seed can be blamed for it. */
    SeedRunner(StoreTester job, WorkerSettings settings) {
        this.job = job;
        this.settings = settings;
        job.store().factoryFor(job.options().worldOf(0).configuration());
    }

    /** The options that name the store, as the command line takes them. */
    static List<String> storeArguments(StoreChoice store) {
        List<String> arguments = new ArrayList<>();
        if (!store.className().isEmpty()) {
            arguments.addAll(List.of("--store", store.className()));
        }
        if (!store.classPath().isEmpty()) {
            arguments.addAll(List.of("--class-path", store.classPath().toString()));
        }
        return arguments;
    }

    /** On the calling thread, so that a breakpoint in the store is hit. */
    SeedResult runHere(long seed, @Nullable Consumer<TimelineEvent> listener) {
        return completed(job.run(seed, listener));
    }

    /**
     * In worker processes. Results come in the order of the seeds, on the calling thread.
     *
     * @param expectedSeeds about how many there are, which only chooses how the workers compile
     * @param results returns false to stop the run
     */
    void runForked(Iterator<Long> seeds, long expectedSeeds, Predicate<SeedResult> results) {
        try (WorkerPool pool = new WorkerPool(jvm(expectedSeeds), settings.jobs())) {
            pool.run(seeds, (worker, seed) -> runIn(worker, seed, null), results);
        }
    }

    /** As {@link #runForked}, but one seed at a time, since traces are too long to hold back until their turn. */
    void runTraced(
            Iterator<Long> seeds, LongConsumer starting, Consumer<TimelineEvent> trace, Predicate<SeedResult> results) {
        try (Worker worker = new Worker(jvm(1))) {
            boolean goOn = true;
            while (goOn && seeds.hasNext()) {
                long seed = seeds.next();
                starting.accept(seed);
                goOn = results.test(runIn(worker, seed, trace));
            }
        }
    }

    private WorkerJvm jvm(long expectedSeeds) {
        double seedsPerWorker = settings.reuse() ? (double) expectedSeeds / settings.jobs() : 1;
        return ChaosWorkers.jvm(
                settings.heapMib(), seedsPerWorker * job.options().steps());
    }

    private SeedResult runIn(Worker worker, long seed, @Nullable Consumer<TimelineEvent> trace) {
        SeedJob request = new SeedJob(job.store(), job.options(), seed, trace != null);
        long[] deadline = {RunClock.nanoTime() + settings.timeout().toNanos()};
        CallEnd<SeedResult> end = worker.call(request, settings.timeout(), event -> {
            // A trace does not renew the timeout, but the time that its reader takes is not the seed's.
            long left = deadline[0] - RunClock.nanoTime();
            Objects.requireNonNull(trace).accept(event);
            deadline[0] = RunClock.nanoTime() + left;
            worker.killAfter(Duration.ofNanos(left));
        });
        if (!settings.reuse()) {
            worker.retire();
        }
        if (end instanceof CallEnd.Done<SeedResult> done) {
            return completed(done.reply());
        } else if (end instanceof CallEnd.Died<SeedResult> died) {
            return lost(seed, Status.DIED, "the worker ended with no result; exit status " + died.exitStatus(), end);
        }
        String what = "the worker was killed after " + settings.timeout().toSeconds() + " s with no result";
        return lost(seed, Status.TIMEOUT, what, end);
    }

    private SeedResult lost(long seed, Status status, String what, CallEnd<?> end) {
        World world = job.options().worldOf(seed);
        String message =
                what + (end.lastOutput().isEmpty() ? ", no output" : "; its last output:\n" + end.lastOutput());
        return completed(SeedResult.lost(
                seed, world.configuration().number(), job.options().steps(), world.differences(), status, message));
    }

    private SeedResult completed(SeedResult result) {
        if (result.failure() == null) {
            return result;
        }
        // A seed that ended or hung its process is repeated in a process of its own, under the same limits.
        boolean inProcess = result.status() == Status.FAILED;
        List<String> arguments =
                new ArrayList<>(List.of(inProcess ? "--seed" : "--seeds", Long.toString(result.seed())));
        arguments.addAll(job.options().toArguments());
        arguments.addAll(storeArguments(job.store()));
        if (!inProcess) {
            arguments.addAll(
                    List.of("--timeout", Long.toString(settings.timeout().toSeconds())));
            arguments.addAll(List.of("--heap", Integer.toString(settings.heapMib())));
        }
        return result.reproducedBy(ShellCommand.of(arguments));
    }
}
