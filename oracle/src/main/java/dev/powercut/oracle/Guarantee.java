package dev.powercut.oracle;

/** The part of its promise that a subject broke. */
public enum Guarantee implements Labelled {
    DURABILITY,
    ATOMICITY,
    ORDER,
    /** A scan agrees with the reads. */
    SCAN,
    /** It opens, answers, and gives no bytes that nobody wrote. */
    INTEGRITY
}
