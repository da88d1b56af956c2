package dev.powercut.runner.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.Page;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.runner.process.SystemTool;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A real file system in an image file. It touches only the images and the mount in its own directory, with their loop
 * device and mapping, and none of those outlives us, even after a SIGKILL.
 */
final class LoopImage implements AutoCloseable {
    static final long SETTLE_NANOS = 2_000_000;

    private static final int MOST_COPIES = 200;
    private static final long RELEASE_NANOS = 60_000_000_000L;
    /** Each step takes effect once the one before has, even if a dying worker still holds a file. */
    private static final String UNDO =
            "dmsetup resume $mapping; umount --lazy \"$mount\"; dmsetup remove --deferred $mapping; "
                    + "for device in $(losetup -n -O NAME -j \"$image\"); do losetup --detach $device; done";

    final Path mountPoint;
    /** The name of the device-mapper device, if {@link #map} has made one. */
    final String mapping = "powercut-" + UUID.randomUUID();

    private final Profile fileSystem;
    private final Path blank;
    private final Path image;
    private final Path copy;
    private final CleanupShell shell;
    private @Nullable String device;
    private boolean mapped;
    private boolean mounted;

    /** Formats a sparse image in {@code directory}. */
    LoopImage(Profile fileSystem, Path directory, long bytes) throws IOException {
        this.fileSystem = fileSystem;
        Path home = Files.createDirectories(directory).toRealPath();
        blank = home.resolve("blank.img");
        image = home.resolve("live.img");
        copy = home.resolve("copy.img");
        mountPoint = Files.createDirectory(home.resolve("mount"));
        try (RandomAccessFile file = new RandomAccessFile(copy.toFile(), "rw")) {
            file.setLength(Page.startOf(bytes));
        }
        SystemTool.run("mkfs." + fileSystem, "-q", copy.toString());
        copy(copy, blank);
        shell = new CleanupShell(
                UNDO, Map.of("image", image.toString(), "mount", mountPoint.toString(), "mapping", mapping));
    }

    /** Unmounts it, and makes it as it was when it had just been formatted. */
    void erase() throws IOException {
        unmount();
        copy(blank, image);
    }

    /** Returns the loop device, which stays until {@link #unmount}. */
    String attach() throws IOException {
        if (device == null) {
            device = shell.run("losetup --find --show \"$image\"").replaceFirst("(?s).*\n", ""); // Warnings come first.
        }
        return device;
    }

    /** Until {@link #unmount}, puts a device-mapper device with that table between the file system and the image. */
    void map(String table) throws IOException {
        shell.run("dmsetup create $mapping --table '" + table + "'");
        mapped = true;
        shell.run("dmsetup mknodes $mapping");
    }

    void mount(String options) throws IOException {
        shell.run("mount -t " + fileSystem + " -o " + options + " " + (mapped ? "/dev/mapper/$mapping" : attach())
                + " \"$mount\"");
        mounted = true;
    }

    /** A mount namespace that was made meanwhile keeps the file system alive, and that could still write to the image. */
    void unmount() throws IOException {
        if (device == null) {
            return;
        }
        Path backingFile = inSysfs("loop/backing_file");
        shell.run((mounted ? "umount \"$mount\" && " : "") + (mapped ? "dmsetup remove --deferred $mapping && " : "")
                + "losetup --detach " + device);
        mounted = false;
        mapped = false;
        device = null;
        for (long waited = 0; isOurs(backingFile); waited += SETTLE_NANOS) {
            if (waited > RELEASE_NANOS) {
                throw new CannotRunException(image + " is still mounted in another mount namespace");
            }
            LockSupport.parkNanos(SETTLE_NANOS);
        }
    }

    private Path inSysfs(String name) throws IOException {
        return Path.of("/sys/block").resolve(Path.of(attach()).getFileName()).resolve(name);
    }

    private boolean isOurs(Path backingFile) {
        try {
            return Files.readString(backingFile, ISO_8859_1).strip().equals(RawNames.of(image));
        } catch (IOException detached) {
            return false;
        }
    }

    /** Copies what the device has got so far. The copy is of one instant, since no write came or went meanwhile. */
    void takeSnapshot() throws IOException {
        Path statistics = inSysfs("stat");
        for (int tries = 0; tries < MOST_COPIES; tries++) {
            String before = Files.readString(statistics);
            // The ninth number counts the requests in flight.
            if (before.strip().split(" +", -1)[8].equals("0")) {
                copy(image, copy);
                if (Files.readString(statistics).equals(before)) {
                    return;
                }
            }
            LockSupport.parkNanos(SETTLE_NANOS);
        }
        throw new CannotRunException("the loop device of " + image + " never came to rest");
    }

    /** Unmounts it, and makes it what {@link #takeSnapshot} copied. No file of the mount may be open. */
    void returnToSnapshot() throws IOException {
        unmount();
        Files.move(copy, image, StandardCopyOption.REPLACE_EXISTING);
    }

    private static void copy(Path from, Path to) {
        SystemTool.run("cp", "--sparse=always", from.toString(), to.toString());
    }

    @Override
    public void close() throws IOException {
        shell.close();
    }
}
