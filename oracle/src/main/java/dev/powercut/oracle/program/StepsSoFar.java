package dev.powercut.oracle.program;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.Verdict;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * How far the steps have got. They count from 1, and "after step 0" is the starting state.
 *
 * @param begun one more than {@code finished} while a step runs, or is in doubt since it failed
 * @param work after a first power loss, the number of the work that follows the recovery, as of one more step; otherwise 0
 */
public record StepsSoFar(int finished, int begun, int work) {
    public StepsSoFar(int finished, int begun) {
        this(finished, begun, 0);
    }

    /** Stages follow each other by this number, from 0. */
    int index() {
        return finished + begun;
    }

    static StepsSoFar withIndex(int index) {
        return new StepsSoFar(index / 2, (index + 1) / 2);
    }

    /** The earliest step after which things may be as they were. */
    public int oldestLegal(Promise promise) {
        return promise == Promise.ATOMIC ? 0 : finished;
    }

    /** Null if what is there is legal. {@code isAsAfter} says whether it is as an intact copy was after a step. */
    public @Nullable Verdict verdictOn(IntPredicate isAsAfter, Promise promise) {
        for (int step = begun; step >= 0; step--) {
            if (isAsAfter.test(step)) {
                return step >= oldestLegal(promise) ? null : Verdict.LOST;
            }
        }
        return Verdict.CORRUPT;
    }
}
