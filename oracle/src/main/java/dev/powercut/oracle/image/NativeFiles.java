package dev.powercut.oracle.image;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * What Java cannot ask of a file, or do to it. Until {@link #use} names something better, files seem to have no holes
 * and no ACLs.
 */
public class NativeFiles {
    protected static final NativeFiles PLAIN = new NativeFiles();

    private static volatile NativeFiles current = PLAIN;

    protected NativeFiles() {}

    protected static void use(NativeFiles files) {
        current = files;
    }

    public static NativeFiles current() {
        return current;
    }

    /** Pairs of a start and an end, outside of which the file is all holes. */
    public long[] extentsOf(Path file) throws IOException {
        return new long[] {0, Files.size(file)};
    }

    /** Those of {@link Attributes#ACLS} that the file has, with their values. */
    public Map<String, String> aclsOf(Path path) throws IOException {
        return Map.of();
    }

    /** Sets these, and removes any other. */
    public void setAcls(Path path, Map<String, String> acls) throws IOException {
        if (!acls.isEmpty()) {
            throw new IOException("cannot give " + path + " an ACL");
        }
    }

    public ChangeWatch newWatch() {
        return ChangeWatch.NONE;
    }

    /** Java makes one slash of two. */
    public void symlink(String target, Path link) throws IOException {
        Files.createSymbolicLink(link, RawNames.path(target));
    }
}
