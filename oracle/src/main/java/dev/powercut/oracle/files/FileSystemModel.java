package dev.powercut.oracle.files;

import dev.powercut.oracle.files.FileCall.Change;
import dev.powercut.oracle.files.FileCall.NameChange;
import dev.powercut.oracle.files.FileCall.Rename;
import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Times;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a power loss may do to a directory, given the calls that made it.
 *
 * <pre>
 *                   ext4               xfs                btrfs                posix
 * File data         Durable after fsync, fdatasync, sync or syncfs; for its range after msync, O_SYNC or O_DSYNC
 *                                                         (any range is all)
 * Unsynced page     Any content since its last sync, page by page              By 512-byte sector
 * New pages         Survive only with the records before them                  Any
 * Overwrites        Any                Any                Like new pages       Any
 * Unsynced size     Any it had, or a   The end of a page  What it was when a   As ext4, by sector
 *                   page boundary      that was written   page was written
 * Records           In order           In order           In order, but for    Any subset that makes sense
 *                                                         what is logged
 * Sync of a file    Commits all records up to its last    Logs its own names,  Its size; with fsync its
 *                                                         size and attributes  attributes; never a name
 * ... a directory   Commits all        Up to its last     Logs its entries     Its entries
 * Move              Atomic             Atomic             May leave both names, if between directories
 * Rename over       Full size          Any size           Any size             Any size
 * Truncated page    Zeros may come     Either may come    The size may come    Either may come first
 *                   before the size    first              first
 * </pre>
 *
 * <p>Each of the {@link #disks} follows these rules by itself. Records are names, attributes, times, truncations, allocations and holes. {@code docs/file-systems.md} has the table in
 * full words, and {@link Profile} has each difference as a question.
 *
 * <p>It never flips a bit, shows another file's old blocks, or loses what was synced. A sync covers only the calls
 * that had finished when it began.
 *
 * <p>This class decides when each change becomes durable; {@link CrashState} works out what is left when some are
 * lost. Once the last call is added, any number of threads may ask.
 */
public final class FileSystemModel {
    private final List<FileCall> calls = new ArrayList<>();
    final List<Durability> changes = new ArrayList<>();

    /** For each call. */
    private int[] changesBefore = new int[0];

    final StartingTree start;
    final TouchedNodes touched;
    final List<Volume> volumes;
    final AttributeHistory attributes;
    final TimeHistory times;
    private final Map<Node, FileHistory> files = new LinkedHashMap<>();

    private final Predicate<String> scratch;
    private int firstFreeId;

    /** Starts with an empty directory. Paths that {@code scratch} accepts are left out of every state. */
    public FileSystemModel(Predicate<String> scratch) {
        this(DirectoryImage.EMPTY, scratch);
    }

    /** Starts with an image that is durable, and that no call made. */
    public FileSystemModel(DirectoryImage start, Predicate<String> scratch) {
        this(new StartingTree(start, scratch), scratch);
    }

    private FileSystemModel(StartingTree start, Predicate<String> scratch) {
        this.start = start;
        this.scratch = scratch;
        touched = new TouchedNodes(start);
        volumes = Stream.generate(() -> new Volume(start))
                .limit(disks().size() + 1L)
                .toList();
        times = new TimeHistory(start);
        attributes = new AttributeHistory(start);
        firstFreeId = start.size();
    }

    /** Only a change has a use for its {@code time}. */
    public void add(FileCall call, long time) {
        int index = calls.size();
        calls.add(call);
        changesBefore = index < changesBefore.length ? changesBefore : Arrays.copyOf(changesBefore, 2 * index + 64);
        changesBefore[index] = changes.size();
        if (call instanceof Sync sync) {
            sync(sync, index + 1);
        } else if (call instanceof Change change) {
            Durability durability = new Durability(index, change);
            durability.time = time;
            change(durability);
        } else if (call instanceof FileCall.Failed failed && failed.sync() != null) {
            covered(failed.sync()).forEach(file -> file.syncs.fail(failed.sync()));
        }
    }

    /** For a mark whose meaning shows only later. */
    public void reword(int mark, String text) {
        calls.set(mark, new FileCall.Mark(text));
    }

    private void change(Durability durability) {
        Change change = durability.change;
        changes.add(durability);
        firstFreeId = Math.max(firstFreeId, change.node().id() + 1);
        Volume volume = volumes.get(change.node().volume());
        touched.add(change.node());
        times.add(durability);
        if (change instanceof NameChange) {
            durability.nodes().forEach(touched::add);
            volume.names.add(durability);
        } else if (change instanceof FileCall.AttributeChange) {
            attributes.add(durability);
        } else {
            history(change.node()).add(durability);
        }
        if (change instanceof Rename rename
                && rename.replaced() != null
                && rename.node().isFile()) {
            history(rename.node()).replacedAnother(durability.call);
        }
        if (!(change instanceof Write)) {
            volume.rules.forEach(each -> each.add(durability));
        }
    }

    private void sync(Sync sync, int point) {
        int lastAllocation = HistoryEntry.START;
        for (FileHistory file : covered(sync)) {
            lastAllocation = Math.max(lastAllocation, file.syncs.succeed(sync, point));
        }
        times.sync(sync, point - 1);
        for (int volume = 0; volume < volumes.size(); volume++) {
            for (RecordRules each : sync.reaches(volume) ? volumes.get(volume).rules : List.<RecordRules>of()) {
                each.sync(sync, lastAllocation, point);
            }
        }
    }

    private Collection<FileHistory> covered(Sync sync) {
        return sync.coversAVolume()
                ? files.keySet().stream()
                        .filter(file -> sync.reaches(file.volume()))
                        .map(this::historyOf)
                        .toList()
                : List.of(historyOf(sync.node()));
    }

    private FileHistory history(Node file) {
        return files.computeIfAbsent(file, unused -> new FileHistory(start.contentOf(file)));
    }

    FileHistory historyOf(Node file) {
        FileHistory history = files.get(file);
        return history == null ? new FileHistory(start.contentOf(file)) : history;
    }

    int firstFreeId() {
        return firstFreeId;
    }

    /** What the directory held before the first call. */
    public DirectoryImage start() {
        return start.image;
    }

    /** The directories that are file systems of their own. The first is volume 1. */
    public List<String> disks() {
        return start.image.disks();
    }

    /** The names on that directory's volume, after the last call. */
    Names namesNow(Node directory) {
        return volumes.get(directory.volume()).names.current();
    }

    /** What the clock read, if the call is a change. */
    long timeOf(int call) {
        return calls.get(call) instanceof Change ? durabilityOf(call).time : Times.UNKNOWN;
    }

    /** Whether the starting image has the inode. */
    public boolean startsWith(Node node) {
        return start.has(node);
    }

    /** How many names the inode has in the starting image, whose root counts as having one. */
    public int namesAtStart(Node node) {
        return node.equals(Node.ROOT) ? 1 : start.placesOf(node).size();
    }

    /** Whether {@link Loss#inPart} of that call leaves something else than {@link Loss#dropped}. */
    public boolean zeroesPartOfAPage(int call) {
        return calls.get(call) instanceof Change change
                && historyOf(change.node()).zeroesPartOfAPage(call);
    }

    Durability durabilityOf(int call) {
        return changes.get(changesBefore[call]);
    }

    public boolean isScratch(String path) {
        return scratch.test(path);
    }

    public boolean hasFailedCallFrom(int point) {
        return calls.subList(point, calls.size()).stream().anyMatch(FileCall.Failed.class::isInstance);
    }

    public long bytesWritten() {
        return calls().stream()
                .mapToLong(call -> call instanceof FileCall.Write write ? write.end() - write.offset() : 0)
                .sum();
    }

    public List<FileCall> calls() {
        return Collections.unmodifiableList(calls);
    }

    /** The first crash point at which the change made by {@code call} cannot be lost. */
    public int durableAt(Profile profile, int call) {
        return durabilityOf(call).durableAt(profile);
    }

    /** Whether a power loss after {@code point} calls may undo any of the change made by {@code call}. */
    public boolean isUnsynced(Profile profile, int call, int point) {
        return call < point && durableAt(profile, call) > point;
    }

    /** The file's size after the first {@code point} calls. */
    public long sizeAt(Node file, int point) {
        return historyOf(file).sizeBefore(point);
    }

    /** One of the names that the inode has after the first {@code point} calls, if it has any. */
    public Optional<String> pathAt(Node node, int point) {
        return after(new Crash(Profile.POSIX, point, List.of())).pathOf(node, Node.ROOT, "");
    }

    public CrashState after(Crash crash) {
        return new CrashState(this, crash);
    }

    /** The directory after the first {@code point} calls with nothing lost: what a kill leaves. */
    public DirectoryImage intactAt(int point) {
        return after(new Crash(Profile.POSIX, point, List.of())).image();
    }

    /** A model of only the first {@code point} calls. */
    public FileSystemModel prefix(int point) {
        FileSystemModel prefix = new FileSystemModel(start, scratch);
        for (int call = 0; call < point; call++) {
            prefix.add(calls.get(call), timeOf(call));
        }
        return prefix;
    }
}
