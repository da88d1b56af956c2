package dev.powercut.runner.campaign;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.runner.process.Shutdown;
import dev.powercut.runner.process.SystemTool;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An ext4 image on a loop device, whose power can be cut. It touches only the image, loop device,
 * mapping and mount that it made, and removes them on any exit that runs code.
 */
final class LoopDisk implements Closeable {
    private static final long IMAGE_BYTES = 2L << 30;
    private static final long SECTORS = IMAGE_BYTES / 512;
    private static final int RELEASE_SECONDS = 30;
    private static final Pattern STAT_SIZE = Pattern.compile("stat\\.size = (\\d+)");

    private final Path image;
    private final Path mountPoint;
    private final Shutdown.Registration onSignal;

    private @Nullable String loopDevice;
    private @Nullable String mapping;
    private boolean mounted;

    private LoopDisk(Path dir) {
        image = dir.resolve("ext4.img");
        mountPoint = dir.resolve("mount");
        onSignal = Shutdown.before(this::remove);
    }

    static LoopDisk create(Path dir) throws IOException {
        refuseIf(!SystemTool.isRoot(), "torture flakey needs root, to mount an image; torture powercut does not");
        LoopDisk disk = new LoopDisk(dir);
        try {
            disk.attach();
            return disk;
        } catch (IOException | RuntimeException e) {
            disk.close();
            throw e;
        }
    }

    private synchronized void attach() throws IOException {
        Files.createDirectories(mountPoint);
        try (RandomAccessFile file = new RandomAccessFile(image.toFile(), "rw")) {
            file.setLength(IMAGE_BYTES);
        }
        loopDevice = SystemTool.run("losetup", "--find", "--show", image.toString());
        String name = "powercut-" + UUID.randomUUID();
        // Only a real table shows whether the target exists: the kernel loads its module on demand.
        if (SystemTool.succeeds("dmsetup", "create", name, "--table", flakey(1, 0))) {
            mapping = name;
            switchTo(linear());
            SystemTool.run("dmsetup", "mknodes", name);
        } else {
            SystemTool.run("xfs_io", "-V");
        }
    }

    boolean hasDeviceMapper() {
        return mapping != null;
    }

    Path mountPoint() {
        return mountPoint;
    }

    synchronized void formatAndMount() throws IOException {
        SystemTool.run("mkfs.ext4", "-q", "-F", "-E", "lazy_journal_init=1", device());
        SystemTool.run("mount", "-t", "ext4", device(), mountPoint.toString());
        mounted = true;
    }

    /** From now on the disk is up for three seconds, then drops writes for one, and so on. */
    synchronized void startLying() throws IOException {
        switchTo(flakey(3, 1) + " 1 drop_writes");
    }

    /**
     * From now on no write reaches the image. Returns the length that {@code ledger} had at the last moment known to be
     * before the cut: the later that is, the less time an engine has to hide a missing fsync behind another one.
     */
    synchronized long cutPower(Path ledger) throws IOException {
        if (mapping == null) {
            return shutDown(ledger);
        }
        suspendFor(flakey(0, 1) + " 1 drop_writes");
        // A suspended device completes no request, so every fsync that has returned did reach the image.
        long length = Files.size(ledger);
        resume();
        return length;
    }

    /** One process reads the length and shuts down, since starting one takes as long as dozens of operations. */
    private long shutDown(Path ledger) throws IOException {
        // Without -f, the shutdown does not flush the journal.
        String output = SystemTool.run(
                "xfs_io",
                "-x",
                "-C",
                "file 0",
                "-C",
                "stat",
                "-C",
                "file 1",
                "-C",
                "shutdown",
                "--",
                ledger.toString(),
                mountPoint.toString());
        Matcher size = STAT_SIZE.matcher(output);
        if (!size.find()) {
            throw new CannotRunException("xfs_io did not give the ledger's length: " + output);
        }
        return Long.parseLong(size.group(1));
    }

    /** Drops what was cached, and mounts what reached the image. Returns false if that fails. */
    synchronized boolean restorePower() throws IOException {
        unmount();
        requireReleased();
        if (mapping != null) {
            switchTo(linear());
        }
        mounted = SystemTool.succeeds("mount", "-t", "ext4", device(), mountPoint.toString());
        return mounted;
    }

    /** A mount namespace that was made meanwhile keeps the file system alive, and the next mount would join it. */
    private void requireReleased() throws IOException {
        Path state = Path.of("/sys/fs/ext4")
                .resolve(Path.of(device()).toRealPath().toFile().getName());
        for (int tries = 0; Files.exists(state); tries++) {
            if (tries == RELEASE_SECONDS) {
                throw new CannotRunException(device() + " is still mounted in another mount namespace");
            }
            LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
        }
    }

    synchronized void unmount() throws IOException {
        if (mounted) {
            SystemTool.run("umount", mountPoint.toString());
            mounted = false;
        }
    }

    private void switchTo(String table) throws IOException {
        suspendFor(table);
        resume();
    }

    private void suspendFor(String table) throws IOException {
        String name = Objects.requireNonNull(mapping);
        SystemTool.run("dmsetup", "load", name, "--table", table);
        // A plain suspend would sync the file system first, and so save what the cut is meant to lose.
        SystemTool.run("dmsetup", "suspend", "--nolockfs", "--noflush", name);
    }

    private void resume() throws IOException {
        SystemTool.run("dmsetup", "resume", Objects.requireNonNull(mapping));
    }

    private String linear() {
        return "0 " + SECTORS + " linear " + loopDevice + " 0";
    }

    private String flakey(int secondsUp, int secondsDown) {
        return "0 " + SECTORS + " flakey " + loopDevice + " 0 " + secondsUp + " " + secondsDown;
    }

    private String device() {
        return mapping != null ? "/dev/mapper/" + mapping : Objects.requireNonNull(loopDevice);
    }

    /** Each step takes effect once the one before has, even if a dying worker still holds a file. */
    private synchronized void remove() {
        if (mapping != null) {
            SystemTool.succeeds("dmsetup", "resume", mapping);
        }
        // Even if we do not know of a mount: a signal may have ended the tool just after it made one.
        SystemTool.succeeds("umount", "--lazy", mountPoint.toString());
        if (mapping != null && !SystemTool.succeeds("dmsetup", "remove", "--deferred", mapping)) {
            System.err.println("could not remove the mapping " + mapping);
        }
        if (loopDevice != null && !SystemTool.succeeds("losetup", "--detach", loopDevice)) {
            System.err.println("could not detach " + loopDevice);
        }
        mounted = false;
        mapping = null;
        loopDevice = null;
    }

    @Override
    public void close() throws IOException {
        remove();
        onSignal.close();
        FileTrees.delete(Objects.requireNonNull(image.getParent()));
    }
}
