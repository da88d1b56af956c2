package dev.powercut.oracle.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/**
 * Cuts the output of {@code strace -f -xx -y} into lines as it arrives. Strings are decoded on the way, and those that
 * nobody wants are passed over, so a write costs its own size in memory at most.
 */
final class TraceLexer {
    private static final int ESCAPE_LENGTH = 4;
    private static final int USUAL_STRING = 1 << 16;
    private static final byte[] NOTHING = {};

    private enum Within {
        THREAD,
        TEXT,
        STRING,
        UNWANTED_STRING
    }

    private final Consumer<TraceLine> lines;
    private final BiPredicate<String, String> wanted;
    private final StringBuilder text = new StringBuilder();
    private List<byte[]> strings = new ArrayList<>();
    private Within within = Within.THREAD;
    private int thread;
    private byte[] string = new byte[USUAL_STRING];
    private int length;
    private char closer;
    /** How many characters of the current {@code \xNN} have been read. */
    private int escaped;

    /** @param wanted given a call's name and its first argument's path, whether its strings matter */
    TraceLexer(Consumer<TraceLine> lines, BiPredicate<String, String> wanted) {
        this.lines = lines;
        this.wanted = wanted;
    }

    void accept(byte[] bytes, int from, int to) {
        for (int at = from; at < to; ) {
            at = switch (within) {
                case THREAD -> readThread(bytes, at);
                case TEXT -> readText(bytes, at);
                case STRING -> readString(bytes, at, to);
                case UNWANTED_STRING -> skipString(bytes, at, to);
            };
        }
    }

    /** What there is of the line that strace is writing: it prints a call's arguments before the call is made. */
    TraceLine lineSoFar() {
        return new TraceLine(thread, text.toString(), List.copyOf(strings));
    }

    /** Drops the rest of a line that a killed strace left. */
    void reset() {
        text.setLength(0);
        strings = new ArrayList<>();
        within = Within.THREAD;
        thread = 0;
    }

    private int readThread(byte[] bytes, int at) {
        if (Character.isDigit(bytes[at])) {
            thread = 10 * thread + bytes[at] - '0';
        } else if (bytes[at] != ' ') {
            within = Within.TEXT;
            return at;
        }
        return at + 1;
    }

    private int readText(byte[] bytes, int at) {
        char next = (char) (bytes[at] & 0xff);
        if (next == '\n') {
            TraceLine line = new TraceLine(thread, text.toString(), strings);
            reset();
            lines.accept(line);
        } else if (thread == 0) {
            // A stack frame, whose names are not escaped.
            text.append(next);
        } else if (next == '"') {
            begin(isWanted() ? Within.STRING : Within.UNWANTED_STRING, TraceLine.STRING, '"');
        } else if (next == '\\' && !text.isEmpty() && text.charAt(text.length() - 1) == '<') {
            text.setLength(text.length() - 1);
            begin(Within.STRING, TraceLine.PATH, '>');
            return at;
        } else {
            text.append(next);
        }
        return at + 1;
    }

    private boolean isWanted() {
        int bracket = text.indexOf("(");
        return strings.isEmpty()
                || bracket < 0
                || wanted.test(text.substring(0, bracket), new String(strings.get(0), ISO_8859_1));
    }

    private void begin(Within kind, char placeholder, char end) {
        text.append(placeholder);
        within = kind;
        closer = end;
        length = 0;
        escaped = 0;
    }

    private int readString(byte[] bytes, int from, int to) {
        if (length + to - from >= string.length) {
            string = Arrays.copyOf(string, 2 * (length + to - from));
        }
        int at = escaped == 0 ? readWholeEscapes(bytes, from, to) : from;
        if (at == to) {
            return at;
        }
        if (escaped > 0 || bytes[at] == '\\') {
            readPartOfEscape(bytes[at]);
        } else if (bytes[at] == closer) {
            end(Arrays.copyOf(string, length));
        } else {
            string[length++] = bytes[at];
        }
        return at + 1;
    }

    /** Every byte that a program writes comes through here. */
    private int readWholeEscapes(byte[] bytes, int from, int to) {
        byte[] decoded = string;
        int count = length;
        int at = from;
        for (; at + ESCAPE_LENGTH <= to && bytes[at] == '\\'; at += ESCAPE_LENGTH) {
            decoded[count++] =
                    (byte) (HexFormat.fromHexDigit(bytes[at + 2]) << 4 | HexFormat.fromHexDigit(bytes[at + 3]));
        }
        length = count;
        return at;
    }

    private void readPartOfEscape(byte next) {
        if (escaped >= 2) {
            string[length] = (byte) (string[length] << 4 | HexFormat.fromHexDigit(next));
        }
        escaped = (escaped + 1) % ESCAPE_LENGTH;
        length += escaped == 0 ? 1 : 0;
    }

    private int skipString(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] == '"') {
                end(NOTHING);
                return at + 1;
            }
        }
        return to;
    }

    private void end(byte[] decoded) {
        strings.add(decoded);
        within = Within.TEXT;
        if (string.length > 64 * USUAL_STRING) {
            string = new byte[USUAL_STRING];
        }
    }
}
