package dev.powercut.oracle.chaos.evidence;

import dev.powercut.engine.api.Mark;
import org.jspecify.annotations.Nullable;

/** How often something has happened: a coverage mark, or a moment that a crash can be aimed at. */
public final class Counter implements Mark {
    private final @Nullable Coverage owner;
    private final int index;
    private long count;

    /** {@code owner} is told of each hit. */
    Counter(@Nullable Coverage owner, int index) {
        this.index = index;
        this.owner = owner;
    }

    @Override
    public void hit() {
        count++;
        if (owner != null) {
            owner.noteHit(index, count);
        }
    }

    public long count() {
        return count;
    }
}
