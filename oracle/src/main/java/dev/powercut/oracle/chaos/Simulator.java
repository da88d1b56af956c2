package dev.powercut.oracle.chaos;

import dev.powercut.oracle.chaos.evidence.CheckFailure;
import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.oracle.chaos.result.Failure;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.oracle.chaos.result.Status;
import dev.powercut.oracle.chaos.schedule.Action;
import dev.powercut.oracle.chaos.schedule.ChaosStep;
import dev.powercut.oracle.chaos.schedule.Schedule;
import dev.powercut.oracle.chaos.world.World;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs seeds and schedules on the calling thread, one after another. */
public final class Simulator {
    private final ReusedMemory workspace = new ReusedMemory();

    /** {@code listener} gets every event as it happens. It changes nothing about the run. */
    public SeedResult runSeed(
            StoreFactory store, World world, long seed, int steps, @Nullable Consumer<TimelineEvent> listener) {
        StoreDriver driver = new StoreDriver(new Simulation(world, workspace, listener), store);
        return run(driver, seed, steps, new StoreWorkload(driver, seed, steps), null);
    }

    /** The seed only labels the result. A failure's step is its place in the schedule, from 1. */
    public SeedResult replay(
            StoreFactory store, Schedule schedule, long seed, @Nullable Consumer<TimelineEvent> listener) {
        StoreDriver driver = new StoreDriver(new Simulation(schedule.world(), workspace, listener), store);
        return run(driver, seed, schedule.steps().size(), StepSource.of(schedule.steps()), null);
    }

    /** The steps that a seed takes, up to its failure if it has one. Replaying them does just what the seed did. */
    public Schedule scheduleOf(StoreFactory store, World world, long seed, int steps) {
        List<ChaosStep> taken = new ArrayList<>();
        StoreDriver driver = new StoreDriver(new Simulation(world, workspace, null), store);
        run(driver, seed, steps, new StoreWorkload(driver, seed, steps), taken);
        return new Schedule(world, taken);
    }

    private static SeedResult run(
            StoreDriver driver, long seed, int steps, StepSource source, @Nullable List<ChaosStep> taken) {
        Simulation simulation = driver.simulation;
        StepRunner performer = new StepRunner(driver);
        Failure failure = null;
        String endedEarly = "";

        try {
            performer.begin();
            for (ChaosStep step = source.next(); step != null; step = source.next()) {
                if (taken != null) {
                    append(taken, step);
                }
                try {
                    performer.perform(step);
                } catch (RotOutcome.SeedEnded end) {
                    if (!source.skipToFormat()) {
                        throw end;
                    }
                }
            }
            performer.end();
        } catch (CheckFailure violation) {
            String message = String.valueOf(violation.getMessage());
            failure =
                    new Failure(violation.check().label(), source.number(), message, "", simulation.timeline.excerpt());
        } catch (RotOutcome.SeedEnded end) {
            endedEarly = "at step " + source.number() + ", " + end.getMessage();
        }
        simulation.disk.erase();

        return new SeedResult(
                seed,
                simulation.world.configuration().number(),
                steps,
                simulation.world.differences(),
                failure == null ? Status.OK : Status.FAILED,
                simulation.counts(),
                HexFormat.of().toHexDigits(simulation.timeline.digest()),
                simulation.coverage.counts(),
                endedEarly,
                failure);
    }

    /** A wait joins the step before it. */
    private static void append(List<ChaosStep> steps, ChaosStep step) {
        int last = steps.size() - 1;
        if (step.action() == Action.WAIT && last >= 0) {
            steps.set(last, steps.get(last).withWait(steps.get(last).waitEvents() + 1));
        } else {
            steps.add(step);
        }
    }
}
