package dev.powercut.runner.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Finds the lines of a command's standard output that match {@code --ack}. A line counts once it is whole. */
final class AckLines {
    /** Of a longer line, only the start is looked at. */
    private static final int LONGEST = 1 << 16;

    private final Pattern pattern;
    private final Consumer<String> found;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    AckLines(Pattern pattern, Consumer<String> found) {
        this.pattern = pattern;
        this.found = found;
    }

    void add(byte[] bytes) {
        for (byte each : bytes) {
            if (each == '\n') {
                endLine();
            } else if (line.size() < LONGEST) {
                line.write(each);
            }
        }
    }

    /** The last line may have no line break. */
    void end() {
        if (line.size() > 0) {
            endLine();
        }
    }

    private void endLine() {
        String text = line.toString(UTF_8).replaceAll("^\uFEFF|\r$", "");
        line.reset();
        if (pattern.matcher(text).find()) {
            found.accept(text);
        }
    }
}
