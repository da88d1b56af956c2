package dev.powercut.engine.block;

import dev.powercut.engine.api.Done;
import dev.powercut.engine.api.ObjectId;
import dev.powercut.engine.api.ObjectVersion;
import dev.powercut.engine.api.Reply;
import dev.powercut.engine.api.StoreError;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/**
 * A stabilize or a rollback: the second phase of two-phase writes. The chains change only once its record is durable,
 * so background work never acts on a decision that a power loss could undo.
 */
final class SecondPhase {
    enum Decision {
        STABILIZE,
        ROLLBACK
    }

    private enum Stage {
        LOGGING,
        SYNCING
    }

    private final StoreDesign design;
    private final StoreContext context;
    private final Scheduler scheduler;
    private final Decision decision;
    private final Reply<Done> reply;

    /** For each object that changes: the newest version to become stable, or the oldest to be dropped. */
    private final List<Version> targets = new ArrayList<>();

    private Stage stage = Stage.LOGGING;

    SecondPhase(StoreDesign design, Scheduler scheduler, Decision decision, Reply<Done> reply) {
        this.design = design;
        context = design.context();
        this.scheduler = scheduler;
        this.decision = decision;
        this.reply = reply;
    }

    void start(List<ObjectVersion> pairs) {
        TreeMap<ObjectId, Version> lastPerObject = new TreeMap<>();
        for (ObjectVersion pair : pairs) {
            VersionChain chain = context.index.existing(pair.object());
            if (chain == null || pair.version() > chain.latest().number) {
                context.device.refuse(reply, StoreError.ENOENT, "there is no " + pair);
                return;
            }
            if (decision == Decision.ROLLBACK && pair.version() < chain.stableNumber()) {
                context.device.refuse(reply, StoreError.EINVAL, "a version above " + pair + " is stable");
                return;
            }
            long number = decision == Decision.STABILIZE ? pair.version() : pair.version() + 1;
            if (number > chain.stableNumber() && number <= chain.latest().number) {
                lastPerObject.put(pair.object(), chain.unstable(number));
            }
        }
        targets.addAll(lastPerObject.values());
        log();
    }

    private void log() {
        scheduler.started(this);
        Runnable logged = this::sync;
        if (targets.isEmpty()) {
            sync();
        } else if (decision == Decision.STABILIZE) {
            design.stabilize(targets, logged);
        } else {
            design.rollBack(targets, logged);
        }
    }

    private void sync() {
        stage = Stage.SYNCING;
        context.commits.sync(this::onDurable);
    }

    private void onDurable() {
        for (Version target : targets) {
            if (decision == Decision.STABILIZE) {
                context.stabilized.hit();
                context.index.stabilize(target.object, target.sequence);
            } else {
                context.rolledBack.hit();
                release(context.index.rollBack(target.object, target.sequence));
            }
        }
        scheduler.finished(this);
        reply.ok(Done.DONE);
    }

    /** No read can be using these: only one operation works on an object at a time. */
    private void release(List<Version> dropped) {
        for (Version version : dropped) {
            if (version.hasBlock()) {
                context.dataBlocks.free(version.location, 1);
            }
        }
        design.discard(dropped);
    }

    @Override
    public String toString() {
        return decision + " " + targets + " " + stage;
    }
}
