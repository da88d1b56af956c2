package dev.powercut.oracle.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * File names as the kernel sees them: bytes, held one to a char. They cross into {@link Path} by way of a URI, the
 * only route that does not depend on the locale.
 */
public final class RawNames {
    private static final Path NOWHERE = Path.of("/dev/null");

    private RawNames() {}

    /** The bytes of an absolute path. */
    public static String of(Path path) {
        String raw = URLDecoder.decode(path.toUri().getRawPath().replace("+", "%2B"), ISO_8859_1);
        return raw.length() > 1 && raw.endsWith("/") ? raw.substring(0, raw.length() - 1) : raw;
    }

    /** The bytes of any path, relative or not, with a slash at the end only if it has one. */
    public static String exactly(Path path) {
        String text = path.toString();
        if (isAscii(text)) {
            return text;
        }
        String raw = path.isAbsolute()
                ? of(path)
                : of(NOWHERE.resolve(path)).substring(NOWHERE.toString().length() + 1);
        return text.endsWith("/") && !raw.endsWith("/") ? raw + "/" : raw;
    }

    /** The path with these bytes, relative or not. */
    public static Path path(String raw) {
        if (isAscii(raw) && !raw.endsWith("/") && !raw.contains("//")) {
            return Path.of(raw);
        }
        boolean absolute = raw.startsWith("/");
        byte[] bytes = raw.substring(absolute ? 1 : 0).getBytes(ISO_8859_1);
        Path rooted =
                Path.of(URI.create("file:///" + HexFormat.of().withPrefix("%").formatHex(bytes)));
        return absolute ? rooted : rooted.subpath(0, rooted.getNameCount());
    }

    public static Path resolve(Path directory, String relative) {
        return directory.resolve(path(relative));
    }

    public static String join(String directory, String name) {
        return directory.isEmpty() ? name : directory + "/" + name;
    }

    /** What a real directory holds, by name. */
    static SortedMap<String, Path> list(Path directory) throws IOException {
        SortedMap<String, Path> entries = new TreeMap<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
            stream.forEach(path -> entries.put(exactly(path.getFileName()), path));
        }
        return entries;
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 127) {
                return false;
            }
        }
        return true;
    }

    /** The bytes of a name or a command that a person typed. */
    public static String raw(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    /** The name as a person would type it. */
    public static String text(String raw) {
        return new String(raw.getBytes(ISO_8859_1), UTF_8);
    }

    /** The name in quotes, on one line. */
    public static String quote(String raw) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : text(raw.isEmpty() ? "." : raw).toCharArray()) {
            if (Character.isISOControl(c)) {
                quoted.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
            } else {
                quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        return quoted.append('"').toString();
    }
}
