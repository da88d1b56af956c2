package dev.powercut.engine.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The last lines that a command printed. It reads all the time, so that a full pipe never blocks the command. */
public final class OutputTail {
    private static final int LINES = 20;
    private static final int BYTES = 8192;

    /** How long output may keep coming after the command has ended: a child of it may hold the pipe open. */
    private static final long LAST_WORDS_MILLIS = 1000;

    /** Go, Rust and Java say why they die before their stack traces, which may run to thousands of lines. */
    private static final Pattern REASON =
            Pattern.compile("(?m)^(?:panic: |fatal error: |thread '.{0,99}panicked|Exception in thread ).*");

    private final byte[] last = new byte[BYTES];
    private @Nullable Thread reader;
    private int length;
    private String reason = "";

    /** For output that is handed to {@link #add}. */
    public OutputTail() {}

    public OutputTail(InputStream output) {
        reader = new Thread(() -> readAll(output), "output-tail");
        reader.setDaemon(true);
        reader.start();
    }

    private void readAll(InputStream output) {
        byte[] chunk = new byte[BYTES];
        try (output) {
            for (int count = output.read(chunk); count >= 0; count = output.read(chunk)) {
                add(chunk, count);
            }
        } catch (IOException e) {
            // The command was killed.
        }
    }

    /** Adds a line that came another way. */
    public void add(String line) {
        add((line + "\n").getBytes(UTF_8));
    }

    public void add(byte[] bytes) {
        add(bytes, bytes.length);
    }

    private synchronized void add(byte[] bytes, int count) {
        noteReason(bytes, count);
        int added = Math.min(count, BYTES);
        int kept = Math.min(length, BYTES - added);
        System.arraycopy(last, length - kept, last, 0, kept);
        System.arraycopy(bytes, count - added, last, kept, added);
        length = kept + added;
    }

    /** A line may arrive in pieces. */
    private void noteReason(byte[] bytes, int count) {
        int line = length;
        while (line > 0 && last[line - 1] != '\n') {
            line--;
        }
        String text = new String(last, line, length - line, UTF_8) + new String(bytes, 0, count, UTF_8);
        REASON.matcher(text).results().forEach(found -> reason = found.group());
    }

    /** Returns the last 20 lines of a command that has ended, without blank ones. The reason for a crash is among them. */
    public List<String> lines() {
        try {
            if (reader != null) {
                reader.join(LAST_WORDS_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return lastLines();
    }

    private synchronized List<String> lastLines() {
        List<String> all = new String(last, 0, length, UTF_8)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        List<String> lines = new ArrayList<>(all.subList(Math.max(0, all.size() - LINES), all.size()));
        if (!reason.isEmpty() && !lines.contains(reason)) {
            lines.subList(0, Math.max(0, lines.size() + 2 - LINES)).clear();
            lines.addAll(0, List.of(reason, "..."));
        }
        return lines;
    }

    /** Returns {@code problem}, and then the lines: after a colon if there is just one, or else indented below. */
    public String after(String problem) {
        List<String> lines = lines();
        return switch (lines.size()) {
            case 0 -> problem;
            case 1 -> problem + ": " + lines.get(0);
            default -> problem + ". Its last output:\n  " + String.join("\n  ", lines);
        };
    }
}
