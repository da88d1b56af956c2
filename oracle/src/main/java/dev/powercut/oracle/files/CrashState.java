package dev.powercut.oracle.files;

import dev.powercut.oracle.files.FileCall.AttributeChange;
import dev.powercut.oracle.files.FileCall.Change;
import dev.powercut.oracle.files.FileCall.ContentChange;
import dev.powercut.oracle.files.FileCall.NameChange;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileImage;
import dev.powercut.oracle.image.RawNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one {@link Crash} leaves: the directory, the fate of each change, and where else it could have come from. */
public final class CrashState {
    private final FileSystemModel model;
    private final Profile profile;
    private final int point;
    private final List<Loss> losses;
    private final BitSet droppedNames = new BitSet();
    /** Moves that left the old name as well. */
    private final BitSet tornMoves = new BitSet();

    private final BitSet droppedAttributes = new BitSet();
    private final Map<Node, CrashedFile> damaged = new HashMap<>();
    /** By volume: the first call whose name, attribute or new size is lost, or else the crash point. */
    private final int[] firstLostRecords;

    /** By volume. */
    private final List<Names> names = new ArrayList<>();

    CrashState(FileSystemModel model, Crash crash) {
        this.model = model;
        this.profile = crash.profile();
        this.point = crash.point();
        losses = new ArrayList<>(crash.losses());
        losses.removeIf(loss -> !model.isUnsynced(profile, loss.call(), point));
        firstLostRecords = new int[model.volumes.size()];
        Arrays.fill(firstLostRecords, point);
        for (Loss loss : losses) {
            if (!(change(loss.call()) instanceof Write) && !isOfZerosAlone(loss)) {
                int volume = change(loss.call()).node().volume();
                firstLostRecords[volume] = Math.min(firstLostRecords[volume], loss.call());
            }
        }
        for (Loss loss : losses) {
            if (isOfZerosAlone(loss)) {
                damaged.computeIfAbsent(change(loss.call()).node(), this::undamaged)
                        .loseZeros(loss.call());
            } else if (change(loss.call()) instanceof ContentChange change) {
                damaged.computeIfAbsent(change.node(), this::undamaged).lose(change, loss);
            } else {
                lose(model.durabilityOf(loss.call()), loss.whole());
            }
        }
        for (int volume = 0; volume < firstLostRecords.length; volume++) {
            for (Durability later : HistoryEntry.between(model.changes, journalEnd(volume), namesEnd(volume))) {
                if (later.change.node().volume() == volume
                        && later.loggedAt > point
                        && later.durableAt(profile) > point) {
                    lose(later, true);
                }
            }
            names.add(model.volumes.get(volume).names.replay(profile, namesEnd(volume), droppedNames, tornMoves));
        }
    }

    /** Where records are ordered, the first that is lost. It takes the volume's later ones with it. */
    private int journalEnd(int volume) {
        return profile.ordersRecords() ? firstLostRecords[volume] : point;
    }

    /** No name or attribute of the volume survives from this call on. */
    private int namesEnd(int volume) {
        return profile.logsInodesAlone() ? point : journalEnd(volume);
    }

    Names namesOn(Node directory) {
        return names.get(directory.volume());
    }

    Optional<String> pathOf(Node node, Node below, String path) {
        if (node.equals(below)) {
            return Optional.of(path);
        }
        return namesOn(below).in(below).entrySet().stream()
                .flatMap(entry -> pathOf(node, entry.getValue(), RawNames.join(path, entry.getKey())).stream())
                .findFirst();
    }

    private boolean isOfZerosAlone(Loss loss) {
        if (!(change(loss.call()) instanceof FileCall.Resize)) {
            return false;
        }
        Durability step = model.durabilityOf(loss.call());
        return step.keepsItsZerosApart(profile)
                && (step.partlyDurableAt(profile) <= point || loss.equals(Loss.ofZeros(loss.call())));
    }

    private void lose(Durability step, boolean whole) {
        boolean mayTear = step.part != null && step.change instanceof NameChange && profile.tearsMoves();
        if (mayTear
                && (step.partlyDurableAt(profile) <= point
                        || (!whole && (!profile.isReal() || step.loggedAt <= point)))) {
            tornMoves.set(step.call);
        } else if (step.change instanceof NameChange) {
            droppedNames.set(step.call);
        } else if (step.change instanceof AttributeChange) {
            droppedAttributes.set(step.call);
        }
    }

    private Change change(int call) {
        return (Change) model.calls().get(call);
    }

    private CrashedFile undamaged(Node file) {
        return new CrashedFile(model.historyOf(file), profile, point, journalEnd(file.volume()));
    }

    public DirectoryImage image() {
        return new ImageBuilder(model, this).build();
    }

    Attributes attributes(Node node) {
        return model.attributes.of(node, namesEnd(node.volume()), droppedAttributes);
    }

    /** Changes that left no other trace before {@code firstPoint} leave none in a time either. */
    @Nullable
    Durability stampOf(Node node, int firstPoint) {
        return model.times.stampOf(
                node,
                point,
                Math.min(firstPoint, namesEnd(node.volume())),
                call -> droppedAttributes.get(call) || droppedNames.get(call));
    }

    FileImage content(Node file) {
        CrashedFile crashed = damaged.get(file);
        if (crashed != null) {
            return crashed.image();
        }
        FileImage atRest = model.historyOf(file).atRestBefore(journalEnd(file.volume()));
        return atRest != null ? atRest : undamaged(file).image();
    }

    /** What became of the change that {@code call} made before the crash point. */
    public Fate fateOf(int call) {
        Change change = change(call);
        if (model.durableAt(profile, call) <= point) {
            return Fate.DURABLE;
        }
        if (!(change instanceof ContentChange)) {
            boolean dropped =
                    call >= namesEnd(change.node().volume()) || droppedNames.get(call) || droppedAttributes.get(call);
            return dropped ? Fate.DROPPED : tornMoves.get(call) ? Fate.TORN : Fate.KEPT;
        }
        return damaged.getOrDefault(change.node(), undamaged(change.node())).fateOf(call, change);
    }

    /** The earliest crash point that gives this directory: since then, no change has left a trace. */
    public int firstPoint() {
        // Before a sync, the same losses may take more with them than they do after it.
        boolean syncsMatter = (!profile.ordersRecords() && !(droppedNames.isEmpty() && tornMoves.isEmpty()))
                || losses.stream()
                        .anyMatch(loss -> model.durabilityOf(loss.call()).partlyDurableAt(profile) <= point);
        int loss = losses.size() - 1;
        for (int call = point - 1; call >= 0; call--) {
            FileCall made = model.calls().get(call);
            if (mayOutrunTheLoss(made)) {
                return call + 1;
            } else if (loss >= 0
                    && losses.get(loss).call() == call
                    && losses.get(loss).whole()) {
                loss--;
            } else if (made instanceof Change || (syncsMatter && made instanceof FileCall.Sync)) {
                return call + 1;
            }
        }
        return 0;
    }

    /** The last crash point that gives this directory, by losing every change after {@code point} as well. */
    public int lastPoint() {
        int end = model.calls().size() + 1;
        for (int call = point; logsPastALoss() && call < end - 1; call++) {
            end = mayOutrunTheLoss(model.calls().get(call)) ? call + 1 : end;
        }
        for (Loss loss : losses) {
            end = Math.min(end, model.durabilityOf(loss.call()).partlyDurableAt(profile));
        }
        for (int call = droppedNames.nextSetBit(0); call >= 0; call = droppedNames.nextSetBit(call + 1)) {
            end = Math.min(end, model.durabilityOf(call).partlyDurableAt(profile));
        }
        for (int i = HistoryEntry.countBefore(model.changes, point); i < model.changes.size(); i++) {
            Durability later = model.changes.get(i);
            if (later.call >= end) {
                break;
            }
            end = Math.min(end, later.partlyDurableAt(profile));
        }
        return Math.max(point, end - 1);
    }

    private boolean logsPastALoss() {
        return profile.logsInodesAlone() && Arrays.stream(firstLostRecords).anyMatch(call -> call < point);
    }

    /** With a log of inodes, these save some of what a lost record would take with it. */
    private boolean mayOutrunTheLoss(FileCall call) {
        return logsPastALoss()
                && (call instanceof FileCall.Sync || call instanceof NameChange || call instanceof AttributeChange);
    }

    /** The first call on that volume whose name, attribute or new size is lost, or else the crash point. */
    public int firstLostRecord(int volume) {
        return firstLostRecords[volume];
    }

    /** Where those pages start that survive as {@code call} left them. */
    public List<Long> pagesKeptFrom(int call) {
        return model.calls().get(call) instanceof ContentChange change
                ? damaged.getOrDefault(change.node(), undamaged(change.node())).pagesKeptFrom(call, change)
                : List.of();
    }

    /** The crash that gives this directory at another point from {@link #firstPoint} to {@link #lastPoint}. */
    public Crash movedTo(int otherPoint) {
        List<Loss> moved = new ArrayList<>(losses);
        moved.removeIf(loss -> loss.call() >= otherPoint);
        for (int call = point; call < otherPoint; call++) {
            if (model.calls().get(call) instanceof Change) {
                moved.add(Loss.dropped(call));
            }
        }
        return new Crash(profile, otherPoint, moved);
    }
}
