package dev.powercut.worker.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * What a worker sends. Replies share a pipe with whatever the engine and its children print, so each travels as
 * marked lines of Base64, short enough for the pipe to take in one piece. All but the last end with {@link #MORE}.
 */
public record WorkerReply(Meaning meaning, @Nullable Object value) {
    public static final String PREFIX = "\u0001powercut\u0001";
    public static final String MORE = "-";

    /** With the marks, this stays below Linux's PIPE_BUF of 4096. */
    private static final int LONGEST_PART = 4000;

    public enum Meaning {
        /** The process has started. */
        UP,
        PROGRESS,
        DONE,
        /** The value is the reason. */
        CANNOT_RUN
    }

    /** Takes the parts of the lines, joined. */
    public static WorkerReply parse(String parts) {
        return MessageCodec.decode(Base64.getDecoder().decode(parts), WorkerReply.class);
    }

    void writeTo(OutputStream pipe) throws IOException {
        String text = Base64.getEncoder().encodeToString(MessageCodec.encode(this));
        for (int start = 0; start < text.length(); start += LONGEST_PART) {
            int end = Math.min(text.length(), start + LONGEST_PART);
            // The first line break ends whatever an engine left unfinished.
            String line = "\n" + PREFIX + text.substring(start, end) + (end < text.length() ? MORE : "") + "\n";
            pipe.write(line.getBytes(US_ASCII));
        }
    }
}
