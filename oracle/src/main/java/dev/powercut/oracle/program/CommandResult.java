package dev.powercut.oracle.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;

/**
 * One run of a user's command.
 *
 * @param digest of its whole standard output; a short one is its own
 * @param output that output, as bytes held one to a char; empty in the many results that nobody will read
 * @param errors the last lines of its standard error; likewise
 * @param other who failed, if not the command itself: its server, or the check that goes with it; else empty
 */
public record CommandResult(End end, int status, String digest, String output, List<String> errors, String other) {
    public static final String SERVER = "the server";

    /** A command is stopped once it has printed more than this many bytes. */
    public static final int MOST_OUTPUT = 16 << 20;

    /** How it ended. */
    public enum End {
        EXITED,
        /** Only a method does. */
        THREW,
        HUNG,
        FLOODED
    }

    /** With {@code whole}, the output is kept. */
    public static CommandResult of(End end, int status, String output, boolean whole) {
        String digest = output.length() < Digests.LENGTH ? output : Digests.of(output.getBytes(ISO_8859_1));
        return new CommandResult(end, status, digest, whole ? output : "", List.of(), "");
    }

    public CommandResult withErrors(List<String> lines) {
        return new CommandResult(end, status, digest, output, lines, other);
    }

    public CommandResult by(String who) {
        return new CommandResult(end, status, digest, output, errors, who);
    }

    /** All that a verdict needs. */
    public CommandResult withoutWords() {
        return new CommandResult(end, status, digest, "", List.of(), other);
    }

    public boolean succeeded() {
        return end == End.EXITED && status == 0 && other.isEmpty();
    }

    public boolean hasItsOutput() {
        return output.isEmpty() == digest.isEmpty();
    }

    public boolean printsAs(CommandResult another) {
        return digest.equals(another.digest);
    }
}
