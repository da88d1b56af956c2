package dev.powercut.runner.kernel;

import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.runner.process.SystemTool;
import dev.powercut.runner.process.Workspace;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * A real file system for each volume of a model, which writes nothing back and commits nothing until it is told to. Each
 * is given the whole starting image, and is then used only for its own part.
 */
final class SteeredDisks implements AutoCloseable {
    /** No file system's records or log need more. The images are sparse. */
    private static final long LEAST_BYTES = 1L << 30;

    final Profile fileSystem;

    private final Workspace workspace;
    private final long bytes;
    private final List<LoopImage> images = new ArrayList<>();
    private List<String> disks = List.of();
    private int commits;

    /** The images go below {@code parent}, which is best in memory, and have room for about that many bytes. */
    SteeredDisks(Profile fileSystem, Path parent, long bytes) {
        this.fileSystem = fileSystem;
        this.workspace = Workspace.in(parent, "powercut-kernel-");
        this.bytes = LEAST_BYTES + 3 * bytes;
    }

    int volumes() {
        return disks.size() + 1;
    }

    /** Where the paths of that volume start. */
    Path directory(int volume) {
        return images.get(volume).mountPoint.resolve("data");
    }

    /** Mounts new file systems that hold {@code start}, durably, and perhaps in no cache. */
    void startWith(DirectoryImage start, boolean cold) throws IOException {
        disks = start.disks();
        for (int volume = 0; volume < volumes(); volume++) {
            if (volume == images.size()) {
                images.add(new LoopImage(fileSystem, workspace.resolve("disk-" + volume), bytes));
            }
            LoopImage image = images.get(volume);
            image.erase();
            mount(image);
            start.writeTo(directory(volume));
            Files.createDirectory(image.mountPoint.resolve("commits"));
            if (cold) {
                image.unmount();
                mount(image);
            } else {
                sync(volume);
            }
        }
    }

    /** The options are the defaults, but that the kernel is left to commit or write nothing on a timer of its own. */
    private void mount(LoopImage image) throws IOException {
        image.mount(
                switch (fileSystem) {
                    case EXT4 -> "commit=300,noinit_itable";
                    case BTRFS -> "commit=300";
                    default -> "defaults";
                });
    }

    void sync(int volume) {
        SystemTool.run("sync", "--file-system", directory(volume).toString());
    }

    /** Makes the kernel write its records, as it does by itself from time to time, but no file's data. */
    void commit(int volume) throws IOException {
        if (fileSystem == Profile.BTRFS) {
            // A thread adds the records of pages some time after they count as written.
            LockSupport.parkNanos(2 * LoopImage.SETTLE_NANOS);
            // An fsync would only write the log. A new label ends the transaction.
            SystemTool.run(
                    "btrfs",
                    "filesystem",
                    "label",
                    images.get(volume).mountPoint.toString(),
                    Integer.toString(commits++));
        } else {
            syncAnotherFile(volume);
        }
    }

    void syncAnotherFile(int volume) throws IOException {
        try (FileChannel file = FileChannel.open(newFile(volume), StandardOpenOption.WRITE)) {
            file.force(true);
        }
    }

    /** Gives the disk some tens of milliseconds of other work, behind which the next pages have to wait. */
    void keepBusy(int volume) throws IOException {
        XfsIo.run(List.of("pwrite -q -b 1m -S 0 0 96m", "sync_range -w 0 0"), newFile(volume));
    }

    /** A new file beside the directory, whose fsync commits a journal. */
    Path newFile(int volume) throws IOException {
        return Files.createFile(images.get(volume).mountPoint.resolve("commits/" + commits++));
    }

    /** No call is under way, so one disk after the other is as good as all at once. */
    void cutPower() throws IOException {
        for (LoopImage image : images.subList(0, volumes())) {
            image.takeSnapshot();
        }
    }

    /** Mounts what {@link #cutPower} left, and copies it all to {@link #left}. No file of the disks may be open. */
    void restorePower() throws IOException {
        Workspace.discard(left());
        for (int volume = 0; volume < volumes(); volume++) {
            images.get(volume).returnToSnapshot();
            mount(images.get(volume));
            Path own = RawNames.path(volume == 0 ? "" : disks.get(volume - 1));
            Set<Path> others = disks.stream()
                    .map(disk -> own.relativize(RawNames.path(disk)))
                    .filter(other -> !other.toString().isEmpty())
                    .collect(Collectors.toSet());
            FileTrees.copy(directory(volume).resolve(own), left().resolve(own), others);
        }
    }

    Path left() {
        return workspace.resolve("left");
    }

    @Override
    public void close() throws IOException {
        try (workspace) {
            for (LoopImage image : images) {
                image.close();
            }
        }
    }
}
