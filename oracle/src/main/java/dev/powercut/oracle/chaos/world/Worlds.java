package dev.powercut.oracle.chaos.world;

/** Which seeds draw a world of their own. */
public enum Worlds {
    /** All but the first few, which run in the standard world. */
    DEFAULT,
    /** None. */
    PLAIN,
    /** All. */
    SWARM;

    public static final int LAST_STANDARD_SEED = 48;

    boolean draws(long seed) {
        return this == SWARM || (this == DEFAULT && seed > LAST_STANDARD_SEED);
    }
}
