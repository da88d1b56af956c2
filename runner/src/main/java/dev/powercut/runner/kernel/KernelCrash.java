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
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.runner.process.SystemTool;
import dev.powercut.runner.process.Workspace;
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
    private static final int RETRIES = 6;

    private static final int PAGE = Profile.EXT4.unit();

    /** What came of it. */
    public sealed interface Outcome {}

    /** The kernel left the crash's very state. */
    public record Reached() implements Outcome {}

    /** The kernel left another state. That one is real too, and worth judging. */
    public record Missed(String difference) implements Outcome {}

    /** The calls could not be made, and nothing was left. */
    public record NotTried(String reason) implements Outcome {}

    private final FileSystemModel model;
    private final int point;
    private final CrashState state;
    private final LoopImage disk;
    /** The syncs that began at each point. They are made there, so that they cover no more than they did. */
    private final Map<Integer, List<Integer>> syncsByStart = new HashMap<>();

    KernelCrash(FileSystemModel model, Crash crash, LoopImage disk) {
        this.model = model;
        this.point = crash.point();
        this.state = model.after(crash);
        this.disk = disk;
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
        try (Workspace workspace = Workspace.in(parent, "powercut-kernel-");
                LoopImage disk = new LoopImage(fileSystem, workspace.root(), bytes)) {
            Outcome outcome = new KernelCrash(model, crash, disk).steer();
            if (!(outcome instanceof NotTried)) {
                FileTrees.copy(disk.directory(), left, () -> {});
                removeScratch(model, left);
            }
            return outcome;
        }
    }

    /** As from every state: the recording does not have all that was written to them. */
    private static void removeScratch(FileSystemModel model, Path left) throws IOException {
        for (String path : DirectoryImage.read(left).paths()) {
            if (model.isScratch(path) && Files.exists(RawNames.resolve(left, path), LinkOption.NOFOLLOW_LINKS)) {
                FileTrees.delete(RawNames.resolve(left, path));
            }
        }
    }

    Outcome steer() throws IOException {
        try {
            DirectoryImage due = state.image();
            boolean reached = cut(due, false, List.of());
            boolean races = disk.fileSystem() == Profile.EXT4;
            List<String> tooShort = races ? tooShort(due) : List.of();
            for (int tries = 0; tries < RETRIES && !reached; tries++) {
                reached = tries == 0 ? cut(due, false, List.of()) : cut(due, races, tooShort);
            }
            return reached ? new Reached() : new Missed(difference(due, DirectoryImage.read(disk.directory())));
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
            Path real = RawNames.resolve(disk.directory(), path);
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
    private boolean cut(DirectoryImage due, boolean race, List<String> tooShort) throws IOException {
        // A cached file may have pages that can only be written together. In a race, a read would wait for the disk.
        disk.startWith(model.start(), !race);
        int commitAt = state.firstLostRecord(0);
        int lastReplacement = IntStream.range(0, commitAt)
                .filter(call -> model.calls().get(call) instanceof Rename rename && rename.replaced() != null)
                .max()
                .orElse(-1);
        try (RealCalls calls = new RealCalls(model, point, disk.directory(), true)) {
            for (int call = 0; call <= point; call++) {
                for (int sync : syncsByStart.getOrDefault(call, List.of())) {
                    calls.make(sync);
                }
                if (call == commitAt && !tooShort.isEmpty()) {
                    commitWhileWriting(tooShort);
                } else if (call == commitAt
                        && !(race && lastReplacement >= 0 && isAllCommitted(lastReplacement, commitAt))) {
                    disk.commit();
                }
                if (race && call == lastReplacement) {
                    disk.keepBusy();
                }
                if (call < point && model.calls().get(call) instanceof Change change) {
                    make(calls, call, change, commitAt);
                    calls.closeUnusedFrom(call + 1);
                }
            }
            if (disk.fileSystem() == Profile.BTRFS) {
                // Anybody's fsync takes along what btrfs has copied to its log, which a crash keeps unless it says
                // otherwise.
                disk.syncAnotherFile();
            }
            disk.cutPower();
        }
        disk.restorePower();
        return due.differenceFrom(disk.directory(), model::isScratch).isEmpty();
    }

    /**
     * Each run of kept pages is written back as soon as the write has got that far: btrfs would make one extent of it
     * and the lost pages after it, and keep all or none.
     */
    private void make(RealCalls calls, int call, Change change, int commitAt) throws IOException {
        List<Long> pages = state.pagesKeptFrom(call);
        // A sync that comes after the commit must find nothing to do, or it would commit what is to be lost.
        if (pages.isEmpty()
                || calls.isSynchronous(call)
                || (change instanceof Write && model.durableAt(Profile.POSIX, call) <= commitAt)) {
            calls.make(call);
            return;
        }
        Path file = calls.inode(change.node(), call).path();
        if (!(change instanceof Write write)) {
            calls.make(call);
            XfsIo.writeBack(file, pages.get(0), PAGE);
            return;
        }
        long written = write.offset();
        for (int first = 0, next = 1; first < pages.size(); next++) {
            long end = pages.get(next - 1) + PAGE;
            if (next == pages.size() || pages.get(next) != end) {
                calls.writePart(call, written, end);
                XfsIo.writeBack(file, pages.get(first), end - pages.get(first));
                written = end;
                first = next;
            }
        }
        calls.writePart(call, written, write.end());
    }

    private boolean isAllCommitted(int first, int end) {
        return IntStream.range(first, end)
                .noneMatch(call ->
                        model.calls().get(call) instanceof Change && model.isUnsynced(disk.fileSystem(), call, point));
    }

    private void commitWhileWriting(List<String> paths) throws IOException {
        disk.keepBusy();
        for (String path : paths) {
            Path real = RawNames.resolve(disk.directory(), path);
            if (Files.isRegularFile(real, LinkOption.NOFOLLOW_LINKS)) {
                OpenInode inode = OpenInode.open(real);
                XfsIo.startWriteBack(inode.path());
                inode.channel().close();
            }
        }
        disk.commit();
    }
}
