package dev.powercut.runner.kernel;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.CrashState;
import dev.powercut.oracle.files.FileCall.Change;
import dev.powercut.oracle.files.FileCall.Rename;
import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.runner.process.SystemTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Steers a real file system to the state of one crash. It makes the recorded calls, writes back the pages that the
 * crash keeps, has the records committed just before the first that it loses, cuts the power, and mounts again. All of
 * that the kernel may do by itself, and the image is never edited.
 */
public final class KernelCrash {
    /** The kernel's own threads may come too early or too late, and a size ahead of its data takes a race. */
    private static final int TRIES = 8;

    private static final int PAGE = Profile.EXT4.unit();

    /** What came of it. */
    public sealed interface Outcome {
        /** Whether a write was made as one call for each page. The kernel may never tear it so if it gets it whole. */
        default boolean splitAWrite() {
            return false;
        }
    }

    /** The kernel left the crash's very state. */
    public record Reached(boolean splitAWrite) implements Outcome {}

    /** The kernel left another state. That one is real too, and worth judging. */
    public record Missed(String difference, boolean splitAWrite) implements Outcome {}

    /** The calls could not be made, and nothing was left. */
    public record NotTried(String reason) implements Outcome {}

    private final FileSystemModel model;
    private final int point;
    private final CrashState state;
    private final SteeredDisks disks;
    /** The syncs that began at each point. They are made there, so that they cover no more than they did. */
    private final Map<Integer, List<Integer>> syncsByStart = new HashMap<>();

    private boolean splitAWrite;

    KernelCrash(FileSystemModel model, Crash crash, SteeredDisks disks) {
        this.model = model;
        this.point = crash.point();
        this.state = model.after(crash);
        this.disks = disks;
        for (int call = 0; call < point; call++) {
            if (model.calls().get(call) instanceof Sync sync) {
                syncsByStart
                        .computeIfAbsent(sync.began(), unused -> new ArrayList<>())
                        .add(call);
            }
        }
    }

    /**
     * Creates {@code left} as a copy of what the kernel left, unless it was {@link NotTried}. The crash may be of any
     * profile. Throws {@link CannotRunException} for lack of root, of a tool, or of the file system in this kernel.
     *
     * @param parent where the images go for the time being
     */
    public static Outcome steer(FileSystemModel model, Crash crash, Profile fileSystem, Path parent, Path left)
            throws IOException {
        if (!fileSystem.isReal()) {
            throw new IllegalArgumentException(fileSystem + " cannot be mounted");
        }
        if (!SystemTool.isRoot()) {
            throw new CannotRunException("it takes root to mount an image of " + fileSystem);
        }
        long bytes = model.start().bytes()
                + model.bytesWritten()
                + (long) PAGE * model.calls().size()
                + model.intactAt(crash.point()).bytes();
        try (SteeredDisks disks = new SteeredDisks(fileSystem, parent, bytes)) {
            Outcome outcome = new KernelCrash(model, crash, disks).steer();
            if (!(outcome instanceof NotTried)) {
                // Like every state, it comes without its scratch files, and minutes after the crash.
                new FileSystemModel(DirectoryImage.read(disks.left()), model::isScratch)
                        .intactAt(0)
                        .writeTo(left);
            }
            return outcome;
        }
    }

    /** The first try makes each write as the program did. Those after the third provoke a race, where there is one. */
    Outcome steer() throws IOException {
        try {
            DirectoryImage due = state.image();
            List<String> tooShort = List.of();
            for (int tries = 0; tries < TRIES; tries++) {
                boolean race = tries > 2 && disks.fileSystem == Profile.EXT4;
                tooShort = race && tries == 3 ? tooShort(due) : tooShort;
                cut(tries > 0, race, tooShort);
                if (due.differenceFrom(disks.left(), model::isScratch).isEmpty()) {
                    return new Reached(splitAWrite);
                }
            }
            return new Missed(difference(due, DirectoryImage.read(disks.left())), splitAWrite);
        } catch (UnsteerableException e) {
            return new NotTried(String.valueOf(e.getMessage()));
        }
    }

    private String difference(DirectoryImage due, DirectoryImage real) {
        String path = due.changedPaths(real).stream()
                .filter(each -> !each.isEmpty() && !model.isScratch(each))
                .findFirst()
                .orElse("");
        String how = real.find(path).isEmpty() ? " is gone" : due.find(path).isEmpty() ? " is there" : " differs";
        return RawNames.quote(path) + how;
    }

    private List<String> tooShort(DirectoryImage due) throws IOException {
        List<String> paths = new ArrayList<>();
        for (String path : due.paths()) {
            Path real = RawNames.resolve(disks.left(), path);
            if (Files.isRegularFile(real, LinkOption.NOFOLLOW_LINKS)
                    && Files.size(real) < due.find(path).orElseThrow().size()) {
                paths.add(path);
            }
        }
        return paths;
    }

    /**
     * ext4 notes a file's size when it starts to write its pages, and their blocks when it has finished. In a {@code
     * race}, a busy disk lets a commit come between the two: for a file that replaces another, and those {@code tooShort}.
     */
    private void cut(boolean pageByPage, boolean race, List<String> tooShort) throws IOException {
        // A cached file may have pages that can only be written together. In a race, a read would wait for the disk.
        disks.startWith(model.start(), !race);
        int[] replacements = IntStream.range(0, disks.volumes())
                .map(volume -> race ? lastReplacementOn(volume) : -1)
                .toArray();
        try (RealCalls calls = new RealCalls(model, point, disks, pageByPage)) {
            for (int call = 0; call <= point; call++) {
                for (int sync : syncsByStart.getOrDefault(call, List.of())) {
                    calls.make(sync);
                }
                for (int volume = 0; volume < disks.volumes(); volume++) {
                    if (call == state.firstLostRecord(volume)) {
                        commit(volume, replacements[volume], tooShort);
                    } else if (call == replacements[volume]) {
                        disks.keepBusy(volume);
                    }
                }
                if (call < point && model.calls().get(call) instanceof Change change) {
                    make(calls, call, change);
                    calls.closeUnusedFrom(call + 1);
                }
            }
            for (int volume = 0; volume < disks.volumes() && disks.fileSystem == Profile.BTRFS; volume++) {
                // Anybody's fsync takes along what btrfs has copied to its log, which a crash keeps unless it says
                // otherwise.
                disks.syncAnotherFile(volume);
            }
            disks.cutPower();
            splitAWrite = calls.hasSplitAWrite();
        }
        disks.restorePower();
    }

    /** The last rename over another file that survives, or -1. */
    private int lastReplacementOn(int volume) {
        return IntStream.range(0, state.firstLostRecord(volume))
                .filter(call -> model.calls().get(call) instanceof Rename rename
                        && rename.replaced() != null
                        && rename.node().volume() == volume)
                .max()
                .orElse(-1);
    }

    /**
     * If a write comes in parts, each run of kept pages is written back as soon as it has got that far: btrfs would make one extent of it
     * and the lost pages after it, and keep all or none.
     */
    private void make(RealCalls calls, int call, Change change) throws IOException {
        List<Long> pages = state.pagesKeptFrom(call);
        // A sync that comes after the commit must find nothing to do, or it would commit what is to be lost.
        if (pages.isEmpty()
                || calls.isSynchronous(call)
                || (change instanceof Write
                        && model.durableAt(Profile.POSIX, call)
                                <= state.firstLostRecord(change.node().volume()))) {
            calls.make(call);
            return;
        }
        Path file = calls.inode(change.node(), call).path();

        Write inParts = calls.pageByPage && change instanceof Write write ? write : null;
        if (inParts == null) {
            calls.make(call);
        }
        long written = 0;
        for (int first = 0, next = 1; first < pages.size(); next++) {
            long end = pages.get(next - 1) + PAGE;
            if (next == pages.size() || pages.get(next) != end) {
                if (inParts != null) {
                    calls.writePart(call, written, end);
                }
                XfsIo.writeBack(file, pages.get(first), end - pages.get(first));
                written = end;
                first = next;
            }
        }
        if (inParts != null) {
            calls.writePart(call, written, inParts.end());
        }
    }

    /** If the program's own syncs have committed all since the {@code replacement}, another commit would end that race. */
    private void commit(int volume, int replacement, List<String> tooShort) throws IOException {
        List<String> paths = tooShort.stream()
                .filter(path -> model.start().volumeOf(path) == volume)
                .toList();
        if (!paths.isEmpty()) {
            startWriting(volume, paths);
        } else if (replacement >= 0 && isAllCommitted(volume, replacement)) {
            return;
        }
        disks.commit(volume);
    }

    private boolean isAllCommitted(int volume, int first) {
        return IntStream.range(first, state.firstLostRecord(volume))
                .noneMatch(call -> model.calls().get(call) instanceof Change change
                        && change.node().volume() == volume
                        && model.isUnsynced(disks.fileSystem, call, point));
    }

    private void startWriting(int volume, List<String> paths) throws IOException {
        disks.keepBusy(volume);
        for (String path : paths) {
            Path real = RawNames.resolve(disks.directory(volume), path);
            if (Files.isRegularFile(real, LinkOption.NOFOLLOW_LINKS)) {
                OpenInode inode = OpenInode.open(real);
                XfsIo.startWriteBack(inode.path());
                inode.channel().close();
            }
        }
    }
}
