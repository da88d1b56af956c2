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
import java.util.List;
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

    private static final String USER = "user.";
    private static final String DEFAULT_ACL = "system.posix_acl_default";

    /** The extended attributes in which Linux keeps ACLs. */
    public static final List<String> ACLS = List.of("system.posix_acl_access", DEFAULT_ACL);

    public static final int PERMISSION_BITS = 07777;
    static final int OWNER_ONLY = 0700;

    private static final SortedMap<String, String> NO_XATTRS = Collections.unmodifiableSortedMap(new TreeMap<>());

    /** Other names than the user's and the ACLs, such as a security label, belong to the machine and are left out. */
    public Attributes {
        if (!xattrs.keySet().stream().allMatch(Attributes::isKept)) {
            xattrs = new TreeMap<>(xattrs);
            xattrs.keySet().removeIf(name -> !isKept(name));
        }
    }

    public static boolean isKept(String name) {
        return name.startsWith(USER) || ACLS.contains(name);
    }

    public static Attributes of(int mode) {
        return new Attributes(mode, NO_XATTRS);
    }

    static Attributes read(Path path) throws IOException {
        Attributes plain = readWithoutAcls(path);
        SortedMap<String, String> xattrs = new TreeMap<>(NativeFiles.current().aclsOf(path));
        xattrs.putAll(plain.xattrs);
        return xattrs.isEmpty() ? plain : new Attributes(plain.mode, xattrs);
    }

    /** Reading an ACL costs more than all the rest, so it is done only where these have one. */
    Attributes readToCompare(Path path) throws IOException {
        return acls().isEmpty() ? readWithoutAcls(path) : read(path);
    }

    private static Attributes readWithoutAcls(Path path) throws IOException {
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

    public Map<String, String> acls() {
        return xattrs.headMap(USER);
    }

    public SortedMap<String, String> userXattrs() {
        return xattrs.tailMap(USER);
    }

    /** Whether what is made in a directory with these gets an ACL from it. */
    boolean passesOnAnAcl() {
        return xattrs.containsKey(DEFAULT_ACL);
    }

    /** Gives them to a file that has no user's attributes. The mode comes last, since it may forbid the rest. */
    public void writeTo(Path path) throws IOException {
        for (Map.Entry<String, String> xattr : userXattrs().entrySet()) {
            view(path).write(javaName(xattr.getKey()), ISO_8859_1.encode(xattr.getValue()));
        }
        if (!acls().isEmpty()) {
            NativeFiles.current().setAcls(path, acls());
        }
        if (mode != ANY_MODE) {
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
