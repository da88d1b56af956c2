package dev.powercut.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Text files that people may have edited. */
public final class UserText {
    private UserText() {}

    /** Refuses a file that is too large to be {@code what}, without reading all of it. */
    public static String read(Path file, String what, int mostMib) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes((mostMib << 20) + 1);
            CannotRunException.refuseIf(
                    bytes.length > mostMib << 20, file + " is no " + what + ": it is over " + mostMib + " MiB");
            return new String(bytes, UTF_8);
        }
    }

    public static String withoutByteOrderMark(String text) {
        return text.replaceFirst("^\uFEFF", "");
    }
}
