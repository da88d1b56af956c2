package dev.powercut.runner.kernel;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.runner.process.SystemTool;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An ext4 image whose power is cut while an engine is writing to it: by dm-flakey, or else by ext4's own shutdown. */
public final class FlakeyDisk implements Closeable {
    private static final long IMAGE_BYTES = 2L << 30;
    private static final long SECTORS = IMAGE_BYTES / 512;
    private static final Pattern STAT_SIZE = Pattern.compile("stat\\.size = (\\d+)");

    private final Path home;
    private final LoopImage image;
    private boolean hasDeviceMapper;

    private FlakeyDisk(Path home) throws IOException {
        this.home = home;
        image = new LoopImage(Profile.EXT4, home, IMAGE_BYTES);
    }

    /** The directory is made, and goes with the disk. */
    public static FlakeyDisk create(Path home) throws IOException {
        refuseIf(!SystemTool.isRoot(), "torture flakey needs root, to mount an image; torture powercut does not");
        FlakeyDisk disk = new FlakeyDisk(home);
        try {
            disk.chooseTheCut();
            return disk;
        } catch (IOException | RuntimeException e) {
            disk.close();
            throw e;
        }
    }

    /** Only a real table shows whether the target exists: the kernel loads its module on demand. */
    private void chooseTheCut() throws IOException {
        image.erase();
        String table = flakey(1, 0);
        try {
            image.map(table);
            hasDeviceMapper = true;
        } catch (CannotRunException noSuchTarget) {
            SystemTool.run("xfs_io", "-V");
        }
    }

    public boolean hasDeviceMapper() {
        return hasDeviceMapper;
    }

    public Path mountPoint() {
        return image.mountPoint;
    }

    public synchronized void formatAndMount() throws IOException {
        image.erase();
        mount();
    }

    private void mount() throws IOException {
        if (hasDeviceMapper) {
            image.map("0 " + SECTORS + " linear " + image.attach() + " 0");
        }
        image.mount("defaults");
    }

    /** From now on the disk is up for three seconds, then drops writes for one, and so on. */
    public synchronized void startLying() throws IOException {
        suspendFor(flakey(3, 1) + " 1 drop_writes");
        resume();
    }

    /**
     * From now on no write reaches the image. Returns the length that {@code ledger} had at the last moment known to be
     * before the cut: the later that is, the less time an engine has to hide a missing fsync behind another one.
     */
    public synchronized long cutPower(Path ledger) throws IOException {
        if (!hasDeviceMapper) {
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
                mountPoint().toString());
        Matcher size = STAT_SIZE.matcher(output);
        if (!size.find()) {
            throw new CannotRunException("xfs_io did not give the ledger's length: " + output);
        }
        return Long.parseLong(size.group(1));
    }

    /** Drops what was cached, and mounts what reached the image. Returns false if that fails. */
    public synchronized boolean restorePower() throws IOException {
        unmount();
        try {
            mount();
            return true;
        } catch (CannotRunException damaged) {
            return false;
        }
    }

    public synchronized void unmount() throws IOException {
        image.unmount();
    }

    private void suspendFor(String table) {
        SystemTool.run("dmsetup", "load", image.mapping, "--table", table);
        // A plain suspend would sync the file system first, and so save what the cut is meant to lose.
        SystemTool.run("dmsetup", "suspend", "--nolockfs", "--noflush", image.mapping);
    }

    private void resume() {
        SystemTool.run("dmsetup", "resume", image.mapping);
    }

    private String flakey(int secondsUp, int secondsDown) throws IOException {
        return "0 " + SECTORS + " flakey " + image.attach() + " 0 " + secondsUp + " " + secondsDown;
    }

    @Override
    public void close() throws IOException {
        image.close();
        FileTrees.delete(home);
    }
}
