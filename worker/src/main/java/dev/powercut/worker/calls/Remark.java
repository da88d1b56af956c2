package dev.powercut.worker.calls;

/** Something that a verdict has to mention. */
public record Remark(Kind kind, String text) {
    public enum Kind {
        /** The text is the path of a file that we kept a command from changing. */
        DENIED,
        /** The text says what a program asked for, and was told that it cannot have. */
        WITHHELD
    }
}
