package dev.powercut.oracle.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URLDecoder;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/**
 * A mark is an attempt to make a directory below {@code /dev/null}, whose name is the text. That always fails, takes
 * no descriptor, and stands in the recording in order with every other call.
 */
public final class MarkCall {
    private static final String PREFIX = "/dev/null/mark:";
    /** {@code PATH_MAX}. */
    private static final int LONGEST_PATH = 4095;

    private MarkCall() {}

    /**
     * Puts words into the recording of this process, in exact order with its calls. Any thread may, with up to 1,000
     * ASCII characters. Without a recording, nothing happens.
     */
    public static void write(String text) {
        new File(pathFor(text)).mkdir();
    }

    public static String pathFor(String text) {
        String path = PREFIX + URLEncoder.encode(text, UTF_8);
        if (path.length() > LONGEST_PATH) {
            throw new IllegalArgumentException("a mark of " + text.length() + " characters is too long");
        }
        return path;
    }

    /** Null for any other path. */
    public static @Nullable String textOf(String path) {
        return path.startsWith(PREFIX) ? URLDecoder.decode(path.substring(PREFIX.length()), UTF_8) : null;
    }
}
