package dev.powercut.oracle.chaos.model;

import dev.powercut.engine.api.ObjectId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the store has promised about one object. It follows from completions alone.
 *
 * <p>Invariant: {@code durable <= synced <= acked <= submitted} by sequence, and {@code inPlay} runs from durable to
 * submitted.
 */
public final class ObjectModel {
    private final ObjectId id;
    private final int usedBytes;
    private final Content content;
    private final boolean immediateCommit;
    private final boolean keepsHistory;
    private final ArrayList<ObjectState> inPlay = new ArrayList<>();
    private final List<ObjectState> history = new ArrayList<>();
    private ObjectState acked = ObjectState.absent(0);
    private ObjectState synced = acked;
    private boolean busy;
    private int changes;
    private @Nullable ObjectState rollbackTarget;
    private boolean stabilizedByThisInstance;

    /**
     * Only the first {@code usedBytes} of the object are written and judged. With {@code keepsHistory} every version is
     * remembered, since bit rot may bring back any of them.
     */
    public ObjectModel(ObjectId id, int usedBytes, Content content, boolean immediateCommit, boolean keepsHistory) {
        this.id = id;
        this.usedBytes = usedBytes;
        this.content = content;
        this.immediateCommit = immediateCommit;
        this.keepsHistory = keepsHistory;
        inPlay.add(acked);
    }

    public ObjectId id() {
        return id;
    }

    public int usedBytes() {
        return usedBytes;
    }

    public Content content() {
        return content;
    }

    public ObjectState acked() {
        return acked;
    }

    public ObjectState durable() {
        return inPlay.get(0);
    }

    public boolean isStable() {
        return inPlay.size() == 1;
    }

    public boolean hasTwoPhaseVersionsPending() {
        for (int i = 1; i < inPlay.size(); i++) {
            if (!inPlay.get(i).isStableOnceSynced()) {
                return true;
            }
        }
        return false;
    }

    /** Only one operation works on an object at a time. */
    public boolean isBusy() {
        return busy;
    }

    public void setBusy(boolean busy) {
        this.busy = busy;
    }

    /** Whether the store surely holds the latest version stable, so that it must take an instant write. */
    public boolean takesInstantWrite() {
        return isStable() || acked.isStableOnceSynced();
    }

    /** Whether the store surely holds the latest version unstable. */
    public boolean refusesInstantWrite() {
        return !takesInstantWrite() && !acked.stabilizeSubmitted;
    }

    /** Whether the next version's number tells it from all that a recovery may bring back, whatever else they share. */
    public boolean nextNumberIsUnique() {
        return lastDeleteIndex() <= 0;
    }

    public ObjectState submitWrite(int sequence, int offset, int length, boolean instant, Oddity oddity) {
        ObjectState version = acked.overwritten(sequence, offset, length, instant, oddity);
        changes++;
        inPlay.add(version);
        if (keepsHistory) {
            history.add(version);
        }
        return version;
    }

    public void submitDelete(int sequence) {
        changes++;
        inPlay.add(ObjectState.absent(sequence));
    }

    public void acknowledgeSubmitted() {
        acked = inPlay.get(inPlay.size() - 1);
        if (immediateCommit) {
            syncCompleted(acked);
        }
    }

    public void refuseSubmitted() {
        ObjectState refused = inPlay.remove(inPlay.size() - 1);
        if (keepsHistory && !refused.isAbsent()) {
            history.remove(history.size() - 1);
        }
    }

    /** {@code covered} was the acknowledged version when the sync was submitted. A rollback may have dropped it. */
    public void syncCompleted(ObjectState covered) {
        int index = inPlay.size() - 1;
        while (index > 0 && inPlay.get(index).sequence() > covered.sequence()) {
            index--;
        }
        if (inPlay.get(index).sequence() > synced.sequence()) {
            synced = inPlay.get(index);
        }
        while (index > 0 && !inPlay.get(index).isStableOnceSynced()) {
            index--;
        }
        makeDurable(inPlay.get(index));
    }

    /** The synced, unstable versions that no delete has erased, oldest first. */
    public List<ObjectState> stabilizable() {
        int end = inPlay.indexOf(synced) + 1;
        return end == 1 || lastDeleteIndex() > 0 ? List.of() : inPlay.subList(1, end);
    }

    public void submitStabilize(ObjectState version) {
        changes++;
        version.stabilizeSubmitted = true;
    }

    public void stabilizeCompleted(ObjectState version) {
        makeDurable(version);
        stabilizedByThisInstance = true;
    }

    /** Only to a version that is surely the store's highest stable one: a stabilize that a crash cut off may have won. */
    public boolean canRollBack() {
        return stabilizedByThisInstance
                && !isStable()
                && lastDeleteIndex() < 0
                && highestPossiblyStable() == durable().number();
    }

    /** The versions with nothing above them that may be stable, oldest first. An absent one stands for version 0. */
    public List<ObjectState> rollbackTargets() {
        return inPlay.subList(newestPossiblyStable(inPlay.size() - 1), inPlay.size());
    }

    public void submitRollback(ObjectState target) {
        changes++;
        rollbackTarget = target;
    }

    public void rollbackCompleted() {
        goBackTo(Objects.requireNonNull(rollbackTarget));
    }

    public void rollbackRefused() {
        rollbackTarget = null;
    }

    /** Takes what a recovery brought back. What lies above it is gone for good. */
    public void recovered(ObjectState version) {
        stabilizedByThisInstance = false;
        for (ObjectState each : inPlay) {
            each.listedStable = false;
        }
        goBackTo(version);
    }

    /** What a recovery may bring back, oldest first. */
    List<ObjectState> legalAfterRecovery() {
        List<ObjectState> legal = new ArrayList<>(inPlay.subList(inPlay.indexOf(synced), inPlay.size()));
        if (rollbackTarget != null && rollbackTarget.sequence() < synced.sequence()) {
            legal.add(0, rollbackTarget);
        }
        return legal;
    }

    List<ObjectState> history() {
        return history;
    }

    /** By the store's numbering, which starts again after a delete. */
    public int lowestSurelyStable() {
        return lastDeleteIndex() < 0 ? durable().number() : 0;
    }

    /** Counts the calls that may change what is listed. */
    int changes() {
        return changes;
    }

    /** Before and after the call in flight, if there is one. */
    ListBounds listBounds() {
        int last = inPlay.size() - 1;
        int submitted = rollbackTarget != null
                ? rollbackTarget.number()
                : inPlay.get(last).number();
        int stableBefore =
                inPlay.get(newestPossiblyStable(inPlay.lastIndexOf(acked))).number();
        return new ListBounds(
                lowestSurelyStable(),
                Math.max(stableBefore, highestPossiblyStable()),
                Math.min(acked.number(), submitted),
                Math.max(acked.number(), submitted));
    }

    /** What a recovery found stable lasts once it is synced, and a stabilize that it discarded is gone for good. */
    void listedAsStable(long number) {
        for (ObjectState version : inPlay.subList(Math.max(0, lastDeleteIndex()) + 1, inPlay.size())) {
            version.listedStable = version.number() <= number;
            version.stabilizeSubmitted &= version.listedStable;
        }
    }

    private int highestPossiblyStable() {
        return inPlay.get(newestPossiblyStable(inPlay.size() - 1)).number();
    }

    private int newestPossiblyStable(int from) {
        int index = from;
        while (index > 0 && !inPlay.get(index).isStableOnceSynced() && !inPlay.get(index).stabilizeSubmitted) {
            index--;
        }
        return index;
    }

    String describePromises() {
        return "durable " + durable() + ", synced " + synced + ", acknowledged " + acked
                + (rollbackTarget == null ? "" : ", a rollback to " + rollbackTarget + " in flight");
    }

    private int lastDeleteIndex() {
        int index = inPlay.size() - 1;
        while (index >= 0 && !inPlay.get(index).isAbsent()) {
            index--;
        }
        return index;
    }

    private void makeDurable(ObjectState version) {
        int index = inPlay.indexOf(version);
        if (index > 0) {
            inPlay.subList(0, index).clear();
        }
    }

    private void goBackTo(ObjectState version) {
        rollbackTarget = null;
        inPlay.subList(inPlay.indexOf(version) + 1, inPlay.size()).clear();
        acked = version;
        if (synced.sequence() > version.sequence()) {
            synced = version;
        }
    }
}
