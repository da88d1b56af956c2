package dev.powercut.oracle.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The mode and the extended attributes of a file or directory.
 *
 * @param mode the permission bits, or {@link Attributes#ANY_MODE}
 * @param xattrs whole names and their values, both as bytes held one to a char
 */
public record Attributes(int mode, SortedMap<String, String> xattrs) {
    /** The mode of what was made with none given. It is neither set nor checked. */
    public static final int ANY_MODE = -1;

    /** The only extended attributes that Java can read and write. */
    public static final String USER = "user.";

    public static final int PERMISSION_BITS = 07777;
    static final int OWNER_ONLY = 0700;

    public static Attributes of(int mode) {
        return new Attributes(mode, Collections.emptySortedMap());
    }

    static Attributes read(Path path) throws IOException {
        UserDefinedFileAttributeView view = view(path);
        SortedMap<String, String> xattrs = new TreeMap<>();
        for (String name : view.list()) {
            ByteBuffer value = ByteBuffer.allocate(view.size(name));
            view.read(name, value);
            xattrs.put(USER + new String(name.getBytes(UTF_8), ISO_8859_1), new String(value.array(), ISO_8859_1));
        }
        int mode = modeOf(path);
        return xattrs.isEmpty() ? of(mode) : new Attributes(mode, xattrs);
    }

    public static int modeOf(Path path) throws IOException {
        return (int) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & PERMISSION_BITS;
    }

    public static void setMode(Path path, int mode) throws IOException {
        Files.setAttribute(path, "unix:mode", mode);
    }

    /** Gives them to a file that has no extended attributes. The mode comes last, since it may forbid the rest. */
    void writeTo(Path path) throws IOException {
        for (Map.Entry<String, String> xattr : xattrs.entrySet()) {
            view(path).write(javaName(xattr.getKey()), ISO_8859_1.encode(xattr.getValue()));
        }
        if (mode != Attributes.ANY_MODE) {
            setMode(path, mode);
        }
    }

    private static String javaName(String name) {
        return RawNames.text(name.substring(USER.length()));
    }

    private static UserDefinedFileAttributeView view(Path path) {
        return Files.getFileAttributeView(path, UserDefinedFileAttributeView.class);
    }

    long hash() {
        long sum = mode;
        for (Map.Entry<String, String> xattr : xattrs.entrySet()) {
            sum += Hashes.pair(Hashes.of(xattr.getKey()), Hashes.of(xattr.getValue()));
        }
        return sum;
    }
}
