package dev.powercut.runner.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.reports.Texts;
import dev.powercut.worker.protocol.WorkerReply;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.function.Consumer;

/** Splits what a worker prints into whole replies and the last lines of everything else, in bounded memory. */
final class ReplyReader implements Consumer<byte[]> {
    /** No reply is empty. */
    static final String END_OF_OUTPUT = "";

    private static final int LAST_LINES = 20;
    private static final int LONGEST_LINE = 300;

    /** No line of a reply is as long. */
    private static final int BUFFER_BYTES = 8192;

    private final Queue<String> replies;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final StringBuilder parts = new StringBuilder();
    private final Deque<String> output = new ArrayDeque<>();

    ReplyReader(Queue<String> replies) {
        this.replies = replies;
    }

    /** The next bytes. With none, it is the end. */
    @Override
    public synchronized void accept(byte[] chunk) {
        int start = 0;
        for (int i = 0; i < chunk.length; i++) {
            if (chunk[i] == '\n') {
                line.write(chunk, start, i - start);
                accept(line.toString(UTF_8));
                line.reset();
                start = i + 1;
            }
        }
        line.write(chunk, start, line.size() > BUFFER_BYTES ? 0 : chunk.length - start);
        if (chunk.length == 0) {
            remember(line.toString(UTF_8));
            replies.add(END_OF_OUTPUT);
        }
    }

    synchronized String lastOutput() {
        return String.join("\n", output).strip();
    }

    synchronized void forgetOutput() {
        output.clear();
    }

    private void accept(String line) {
        if (!line.startsWith(WorkerReply.PREFIX)) {
            remember(line);
        } else if (line.endsWith(WorkerReply.MORE)) {
            parts.append(line, WorkerReply.PREFIX.length(), line.length() - WorkerReply.MORE.length());
        } else {
            replies.add(parts.append(line, WorkerReply.PREFIX.length(), line.length())
                    .toString());
            parts.setLength(0);
        }
    }

    private synchronized void remember(String line) {
        if (!line.isBlank()) {
            output.addLast(Texts.shortened(line, LONGEST_LINE));
        }
        if (output.size() > LAST_LINES) {
            output.removeFirst();
        }
    }
}
