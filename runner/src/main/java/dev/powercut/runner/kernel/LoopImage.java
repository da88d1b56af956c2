package dev.powercut.runner.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.runner.process.Shutdown;
import dev.powercut.runner.process.SystemTool;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * A real file system in an image file, whose power can be cut. It touches only the images and the mount in its own
 * directory, and unmounts on any exit that runs code. The loop device goes with the mount.
 */
final class LoopImage implements AutoCloseable {
    /** No file system's records or log need more. The image is sparse. */
    private static final long LEAST_BYTES = 1L << 30;

    private static final int MOST_COPIES = 200;
    private static final long SETTLE_NANOS = 2_000_000;
    private static final long RELEASE_NANOS = 60_000_000_000L;

    private final Profile fileSystem;
    private final Path blank;
    private final Path image;
    private final Path copy;
    private final Path mountPoint;
    private final Shutdown.Registration onSignal;
    private boolean mounted;
    private int commits;

    /** Formats an image in {@code directory}, which is best in memory, with room for about that many bytes. */
    LoopImage(Profile fileSystem, Path directory, long bytes) throws IOException {
        this.fileSystem = fileSystem;
        blank = directory.resolve("blank.img");
        image = directory.resolve("live.img");
        copy = directory.resolve("copy.img");
        mountPoint = Files.createDirectory(directory.resolve("mount"));
        try (RandomAccessFile file = new RandomAccessFile(copy.toFile(), "rw")) {
            file.setLength(LEAST_BYTES + 3 * bytes);
        }
        SystemTool.run("mkfs." + fileSystem, "-q", copy.toString());
        copy(copy, blank);
        // Even if we know of no mount: a signal may have ended the tool just after it made one.
        onSignal = Shutdown.before(() -> SystemTool.succeeds("umount", "--lazy", mountPoint.toString()));
    }

    Profile fileSystem() {
        return fileSystem;
    }

    /** The directory under test. */
    Path directory() {
        return mountPoint.resolve("data");
    }

    /** Mounts a new file system in which {@link #directory} holds {@code start}, durably, and perhaps in no cache. */
    void startWith(DirectoryImage start, boolean cold) throws IOException {
        unmount();
        copy(blank, image);
        mount();
        start.writeTo(directory());
        Files.createDirectory(mountPoint.resolve("commits"));
        if (cold) {
            unmount();
            mount();
        } else {
            SystemTool.run("sync", "--file-system", mountPoint.toString());
        }
    }

    /** Makes the kernel write its records, as it does by itself from time to time, but no file's data. */
    void commit() throws IOException {
        String name = Integer.toString(commits++);
        if (fileSystem == Profile.BTRFS) {
            // A thread adds the records of pages some time after they count as written.
            LockSupport.parkNanos(2 * SETTLE_NANOS);
            // An fsync would only write the log. A new label ends the transaction.
            SystemTool.run("btrfs", "filesystem", "label", mountPoint.toString(), name);
        } else {
            syncAnotherFile();
        }
    }

    void syncAnotherFile() throws IOException {
        try (FileChannel file = FileChannel.open(newFile(), StandardOpenOption.WRITE)) {
            file.force(true);
        }
    }

    /** Gives the disk some tens of milliseconds of other work, behind which the next pages have to wait. */
    void keepBusy() throws IOException {
        XfsIo.run(List.of("pwrite -q -b 1m -S 0 0 96m", "sync_range -w 0 0"), newFile());
    }

    /** A new file beside the directory, whose fsync commits a journal. */
    Path newFile() throws IOException {
        return Files.createFile(mountPoint.resolve("commits/" + commits++));
    }

    /** Copies what the device has got so far. The copy is of one instant, since no write came or went meanwhile. */
    void cutPower() throws IOException {
        Path statistics = device().resolve("stat");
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

    /** Mounts what {@link #cutPower} copied. No file of the mount may be open. */
    void restorePower() throws IOException {
        unmount();
        Files.move(copy, image, StandardCopyOption.REPLACE_EXISTING);
        mount();
    }

    private static void copy(Path from, Path to) {
        SystemTool.run("cp", "--sparse=always", from.toString(), to.toString());
    }

    /** The options are the defaults, but that the kernel is left to commit or write nothing on a timer of its own. */
    private void mount() {
        String quiet = switch (fileSystem) {
            case EXT4 -> ",commit=300,noinit_itable";
            case BTRFS -> ",commit=300";
            default -> "";
        };
        SystemTool.run(
                "mount", "-t", fileSystem.toString(), "-o", "loop" + quiet, image.toString(), mountPoint.toString());
        mounted = true;
    }

    private Path device() throws IOException {
        return Path.of("/sys/block")
                .resolve(Path.of(Files.getFileStore(mountPoint).name()).getFileName());
    }

    /** A mount namespace that was made meanwhile keeps the file system alive, and the next mount would join it. */
    private void unmount() throws IOException {
        if (!mounted) {
            return;
        }
        Path backingFile = device().resolve("loop/backing_file");
        SystemTool.run("umount", mountPoint.toString());
        mounted = false;
        for (long waited = 0; isOurs(backingFile); waited += SETTLE_NANOS) {
            if (waited > RELEASE_NANOS) {
                throw new CannotRunException(image + " is still mounted in another mount namespace");
            }
            LockSupport.parkNanos(SETTLE_NANOS);
        }
    }

    private boolean isOurs(Path backingFile) {
        try {
            return Files.readString(backingFile, ISO_8859_1).strip().equals(RawNames.of(image));
        } catch (IOException detached) {
            return false;
        }
    }

    @Override
    public void close() {
        Shutdown.awaitIfUnderWay();
        if (mounted) {
            SystemTool.run("umount", "--lazy", mountPoint.toString());
        }
        onSignal.close();
    }
}
