package dev.powercut.oracle;

import java.util.List;

/** The ways in which a key-value engine can break its promise. */
public enum Verdict implements Labelled {
    /** A key is absent or holds an older value, or a deleted key is back. */
    LOST,
    /** A read returned bytes that no operation wrote to that key. */
    CORRUPT,
    /** A read, the open or the scrub reported damage, or failed. */
    DAMAGED,
    /** The nodes of a cluster keep giving different answers. */
    DIVERGED;

    /** Those that need no cluster. */
    public static final List<Verdict> OF_ONE_NODE = List.of(LOST, CORRUPT, DAMAGED);
}
