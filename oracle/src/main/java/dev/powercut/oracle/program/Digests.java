package dev.powercut.oracle.program;

import dev.powercut.oracle.image.Inode;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256. A CRC would not do: it is the same for all outputs that end with their own. */
public final class Digests {
    /** In hexadecimal digits. */
    static final int LENGTH = 64;

    private static final int CHUNK = 1 << 20;

    private Digests() {}

    static String of(byte[] bytes) {
        return HexFormat.of().formatHex(sha256().digest(bytes));
    }

    /** Of a file's bytes. */
    public static String of(Inode file) {
        MessageDigest digest = sha256();
        for (long at = 0; at < file.size(); at += CHUNK) {
            digest.update(file.read(at, (int) Math.min(CHUNK, file.size() - at)));
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has it", e);
        }
    }
}
