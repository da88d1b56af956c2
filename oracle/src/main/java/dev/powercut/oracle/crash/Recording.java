package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.CrashState;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileCall.Change;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.files.Profile;
import java.util.Collection;
import java.util.Collections;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Every life of a subject as one list of calls, with the milestones among them. A crash point is a number of calls. */
public final class Recording {
    /** The power loss that left the directory in which a recording starts. */
    public record Earlier(Recording recording, Crash crash) {
        /** Whether that file system can leave the same directory. */
        boolean isPossibleOn(Profile profile) {
            return recording
                            .after(new Crash(profile, crash.point(), crash.losses()))
                            .image()
                            .hash()
                    == recording.after(crash).image().hash();
        }
    }

    private final FileSystemModel model;
    private final NavigableSet<Integer> duePoints;
    private final @Nullable Earlier earlier;
    private final @Nullable Milestone[] milestones;
    private final BiFunction<@Nullable Node, String, String> kindOf;
    private final String[] shapes;
    private final Milestone.Moment[] phases;

    /** The {@code duePoints} are those at which something becomes due, or is acknowledged if nothing ever does. */
    public Recording(FileSystemModel model, Collection<Integer> duePoints, @Nullable Earlier earlier) {
        this(model, duePoints, earlier, FileKinds.Temporary.THOSE_THAT_NEVER_STAY);
    }

    Recording(
            FileSystemModel model,
            Collection<Integer> duePoints,
            @Nullable Earlier earlier,
            FileKinds.Temporary temporary) {
        this.model = model;
        this.duePoints = Collections.unmodifiableNavigableSet(new TreeSet<>(duePoints));
        this.earlier = earlier;
        milestones = new Milestone[size()];
        shapes = new String[size()];
        phases = new Milestone.Moment[size()];
        BiFunction<@Nullable Node, String, String> own = FileKinds.in(model, temporary);
        // A temporary file that a first power loss has left is still one.
        kindOf = (node, path) -> {
            String kind = own.apply(node, path);
            return earlier == null || kind.endsWith("~")
                    ? kind
                    : earlier.recording().kindOf.apply(null, path);
        };
        Milestone.Moment phase = Milestone.Moment.OPEN;
        for (int i = 0; i < size(); i++) {
            Milestone milestone = Milestone.of(call(i));
            milestones[i] = milestone;
            phase = milestone == null || milestone.kind() == Milestone.Moment.OUTPUT ? phase : milestone.kind();
            phases[i] = phase;
            shapes[i] = milestone == null
                    ? shape(call(i), kindOf).intern()
                    : milestone.kind().name();
        }
    }

    private static String shape(FileCall call, BiFunction<@Nullable Node, String, String> kindOf) {
        if (call instanceof FileCall.Failed failed) {
            return failed.call() + ":" + kindOf.apply(null, failed.path());
        }
        if (call instanceof FileCall.Rename rename && !rename.comesFromOutside()) {
            String from = kindOf.apply(rename.node(), rename.from().path());
            return "rename:" + (from.endsWith("~") ? from : from + ":" + kindOf.apply(rename.node(), rename.path()));
        }
        String text = call.describe();
        String verb =
                call instanceof FileCall.Write write && write.mapped() ? "store" : text.substring(0, text.indexOf('('));
        return verb + ":"
                + (call instanceof Change change
                        ? kindOf.apply(change.node(), change.path())
                        : kindOf.apply(((FileCall.Sync) call).node(), ((FileCall.Sync) call).path()));
    }

    public FileSystemModel model() {
        return model;
    }

    public int size() {
        return model.calls().size();
    }

    public FileCall call(int index) {
        return model.calls().get(index);
    }

    public CrashState after(Crash crash) {
        return model.after(crash);
    }

    public @Nullable Earlier earlier() {
        return earlier;
    }

    /** Null for a call that is not a mark. */
    public @Nullable Milestone milestone(int call) {
        return milestones[call];
    }

    public boolean is(int call, Milestone.Moment kind) {
        Milestone milestone = call >= 0 && call < size() ? milestones[call] : null;
        return milestone != null && milestone.kind() == kind;
    }

    /** The due points after the point {@code after}, up to and including {@code last}. */
    NavigableSet<Integer> dueBetween(int after, int last) {
        return duePoints.subSet(after, false, Math.max(after, last), true);
    }

    /** Before this point the subject is still being created. */
    public int firstDuePoint() {
        return earlier != null || duePoints.isEmpty() ? 0 : duePoints.first();
    }

    /** The call without what differs between its repetitions, such as {@code write:data-*.seal}. */
    public String shapeOf(int call) {
        return shapes[call];
    }

    /** Its shape and, for a name, whether an open made it: recovery and normal work seldom share their directory syncs. */
    String roleOf(int call) {
        return call(call) instanceof FileCall.NameChange && phases[call].recovers()
                ? shapes[call] + ":at-open"
                : shapes[call];
    }

    /** The last milestone up to that call. */
    public Milestone.Moment phaseOf(int call) {
        return phases[call];
    }

    /** Whether that call is a write that a kill cut short. With {@code O_DSYNC}, its sync comes in between. */
    boolean isTornByKill(int call) {
        int next = call + 1 < size() && call(call + 1) instanceof FileCall.Sync ? call + 2 : call + 1;
        return call(call) instanceof FileCall.Write && is(next, Milestone.Moment.KILLED_IN_WRITE);
    }

    /** Whether the call is a write over bytes that the file had. */
    public boolean overwrites(int call) {
        return call(call) instanceof FileCall.Write write && write.offset() < model.sizeAt(write.node(), call);
    }

    boolean grows(int call) {
        return call(call) instanceof FileCall.Write write && write.end() > model.sizeAt(write.node(), call);
    }

    /** Whether that file system can leave the directory in which this recording starts. */
    boolean canStartOn(Profile profile) {
        return earlier == null || profile == Profile.POSIX || earlier.isPossibleOn(profile);
    }

    /** The disk that a change is on. */
    int volumeOf(int call) {
        return ((Change) call(call)).node().volume();
    }
}
