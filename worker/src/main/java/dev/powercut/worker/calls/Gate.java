package dev.powercut.worker.calls;

import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.oracle.trace.Intent;
import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.stacks.Stacks;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Every recorded call passes here before it is made, one at a time. So the recording has the kernel's order, and
 * between two calls it lacks only what happens without one, which is when to look for that.
 */
final class Gate {
    /** What {@code O_DIRECT} may ask of a length. */
    private static final int BLOCK = 4096;

    /** In place of a result: the call is never made, and its thread is left in it. */
    static final long NEVER = Long.MIN_VALUE + 1;

    private final Scene scene;
    private final Consumer<Caller> retry;
    private final boolean asks;
    private final @Nullable Holds holds;
    private final @Nullable Stacks stacks;
    private Consumer<Boolean> lookAtRequests = beforeASync -> {};
    private long lastTicket;
    private long limit;

    /** @param retry handles a thread's call again from the start, since anything may have changed while it waited */
    Gate(Scene scene, Rules.@Nullable Recorded recorded, Consumer<Caller> retry) {
        this.scene = scene;
        this.retry = retry;
        asks = recorded != null && recorded.asks();
        Long seed = recorded == null ? null : recorded.holdSeed();
        holds = seed == null ? null : new Holds(scene.host, scene.files, seed);
        stacks = recorded != null && recorded.stacks() ? new Stacks() : null;
    }

    /** Asynchronous requests end with no call. The look is told whether a sync comes next. */
    void alsoLook(Consumer<Boolean> look) {
        lookAtRequests = look;
    }

    /** Gives a call its place in the recording. One that changes or syncs a file also needs {@link #answerTo}. */
    void pass(Caller caller, boolean syncs) {
        caller.takesPart = true;
        if (holds != null) {
            holds.noteProgress();
        }
        catchUp(syncs);
    }

    /** Posts what has happened without a call. */
    void catchUp(boolean beforeASync) {
        if (stacks != null) {
            scene.host.post(new FileEvent.Located(List.of()));
        }
        scene.mapped.look();
        lookAtRequests.accept(beforeASync);
    }

    /** Whether the call is to be made now. If not, the thread has been answered, or will be come back to. */
    boolean admits(Caller caller, Intent intent) {
        pass(caller, intent.kind() == Intent.Effect.SYNC);
        if (!caller.hasWaited && waits(caller, intent)) {
            caller.hasWaited = true;
            caller.waiting = true;
            caller.syncTicket = intent.syncs().isEmpty() ? 0 : beginSync();
            return false;
        } else if (caller.frames != null) {
            scene.host.post(new FileEvent.Located(caller.frames));
        }
        long error = answerTo(intent);
        if (error != 0 && error != NEVER) {
            caller.tracee.answer(error);
        }
        return error == 0;
    }

    /** The same for a call that can neither fail nor take time. */
    boolean admitsInfallible(Caller caller, Intent.Effect kind, String call, int file, String path) {
        pass(caller, kind == Intent.Effect.SYNC);
        return answerTo(Intent.infallible(kind, call, file, path)) == 0;
    }

    /** The {@link Errno#result} with which the call is to fail, {@link #NEVER}, or 0. */
    long answerTo(Intent intent) {
        Intent.Answer answer = asks ? scene.host.ask(intent) : Intent.Answer.ALLOW;
        limit = answer.limit();
        return limit < 0 ? NEVER : answer.error() == null ? 0 : Errno.valueOf(answer.error()).result;
    }

    /** The most that the write which was just admitted may write. */
    long limitFor(Descriptor file) {
        return limit == 0 ? Long.MAX_VALUE : file.isDirect() ? Math.max(BLOCK, limit / BLOCK * BLOCK) : limit;
    }

    long beginSync() {
        scene.host.post(new FileEvent.SyncBegan(++lastTicket));
        return lastTicket;
    }

    private boolean waits(Caller caller, Intent intent) {
        if (stacks == null) {
            return holds != null && holds.hold(caller, intent, () -> release(caller));
        }
        stacks.find(
                caller.tracee,
                frames -> scene.host.later(0, () -> {
                    caller.frames = frames;
                    release(caller);
                }));
        return true;
    }

    private void release(Caller caller) {
        if (caller.waiting) {
            caller.waiting = false;
            retry.accept(caller);
        }
    }

    void close() {
        if (stacks != null) {
            stacks.close();
        }
    }
}
