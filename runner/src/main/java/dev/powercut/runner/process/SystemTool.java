package dev.powercut.runner.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Runs a short-lived program of the system, such as one that makes or mounts an image. */
public final class SystemTool {
    private static final Map<String, String> PACKAGES = Map.of(
            "xfs_io",
            "xfsprogs",
            "mkfs.ext4",
            "e2fsprogs",
            "mkfs.xfs",
            "xfsprogs",
            "mkfs.btrfs",
            "btrfs-progs",
            "losetup",
            "mount",
            "dmsetup",
            "dmsetup");

    private SystemTool() {}

    /** How a program ended, and what it printed. */
    public record Result(boolean succeeded, String output) {}

    /** Throws if the program is not installed. */
    static Result attempt(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        return new Result(process.onExit().join().exitValue() == 0, output);
    }

    /** Returns what it printed, and throws if it failed. */
    public static String run(String... command) {
        Result result;
        try {
            result = attempt(List.of(command));
        } catch (IOException e) {
            String name = PACKAGES.getOrDefault(command[0], command[0]);
            throw new CannotRunException(
                    "cannot run " + command[0] + ": install it (Debian's package is " + name + ")", e);
        }
        if (!result.succeeded()) {
            throw new CannotRunException(String.join(" ", command) + " failed: " + Texts.plain(result.output()));
        }
        return result.output();
    }

    public static boolean isRoot() {
        return run("id", "-u").equals("0");
    }

    public static boolean succeeds(String... command) {
        try {
            return attempt(List.of(command)).succeeded();
        } catch (IOException e) {
            return false;
        }
    }
}
