package dev.powercut.worker.calls;

/** Something that a verdict has to mention. */
public record Remark(Topic kind, String text) {
    public enum Topic {
        /** The text is the path of a file that we kept a command from changing. */
        DENIED,
        /** The text says what a program asked for, and was told that it cannot have. */
        WITHHELD
    }
}
