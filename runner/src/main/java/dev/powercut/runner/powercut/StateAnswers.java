package dev.powercut.runner.powercut;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.oracle.kv.recorded.Observation;
import dev.powercut.runner.crash.HangBudget;
import dev.powercut.runner.process.CallEnd;
import dev.powercut.runner.process.Worker;
import dev.powercut.worker.powercut.OpenStates;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the steps of one {@link OpenStates} job, and the way that it ends, into observations. */
final class StateAnswers {
    private final Worker worker;
    private final Duration allowed;
    private final HangBudget hangs;
    private final List<Observation> observations = new ArrayList<>();
    private @Nullable Observation unfinished;
    private boolean loaded;
    private long engineNanos;
    private long lastStep;

    StateAnswers(Worker worker, Duration allowed, HangBudget hangs) {
        this.hangs = hangs;
        this.worker = worker;
        this.allowed = allowed;
    }

    /** Returns false if the job must be made again with its script, which the worker does not know. */
    boolean make(OpenStates job) {
        CallEnd<Boolean> end = worker.call(job, Worker.PATIENCE, this::take);
        if (end instanceof CallEnd.Done<Boolean> done) {
            return done.reply();
        } else if (!loaded) {
            // A thread that the engine left behind may have ended an idle worker. The next is a fresh one.
            return job.script() != null && end.orCannotRun("load the engine");
        }
        boolean hung = end instanceof CallEnd.Hung;
        if (hung) {
            hangs.hung();
        } else {
            hangs.died();
        }
        Finding silence = Finding.failed(
                "a recovery",
                hung
                        ? "no answer: the engine hung (see --timeout)"
                        : "no answer: the engine ended its JVM" + statusOf(end));
        if (unfinished != null) {
            observations.add(new Observation(unfinished.recovered(), silence, unfinished.acknowledged(), hung, ""));
        } else if (observations.size() < job.states().size()) {
            observations.add(new Observation(Snapshot.of(silence), null, false, hung, ""));
        }
        return true;
    }

    private static String statusOf(CallEnd<?> end) {
        return end instanceof CallEnd.Died<?> died
                ? " with status " + died.exitStatus()
                        + died.lastOutput()
                                .lines()
                                .findFirst()
                                .map(line -> ": " + line)
                                .orElse("")
                : "";
    }

    private void take(OpenStates.Step step) {
        if (step instanceof OpenStates.Loaded) {
            loaded = true;
            worker.changeTimeout(allowed);
        } else if (step instanceof OpenStates.Recovered recovered) {
            engineNanos += recovered.engineNanos();
            unfinished = timed(Observation.of(recovered.snapshot()), recovered.outOfTime());
            if (recovered.last()) {
                finish(unfinished);
            }
        } else if (step instanceof OpenStates.FollowedUp followedUp) {
            finish(timed(
                    requireNonNull(unfinished).followedBy(followedUp.wrong(), unfinished.acknowledged()),
                    followedUp.outOfTime()));
        } else {
            unfinished = requireNonNull(unfinished).followedBy(null, true);
        }
        lastStep = RunClock.nanoTime();
    }

    private Observation timed(Observation observation, boolean outOfTime) {
        if (outOfTime) {
            hangs.serverWasSilent();
            return observation.asHung();
        } else if (observation.followUp() == null
                && observation.recovered().anomalies().isEmpty()) {
            hangs.answeredIn(RunClock.nanoTime() - lastStep);
        }
        return observation;
    }

    private void finish(Observation observation) {
        observations.add(observation);
        unfinished = null;
    }

    List<Observation> observations() {
        return observations;
    }

    long engineNanos() {
        return engineNanos;
    }
}
