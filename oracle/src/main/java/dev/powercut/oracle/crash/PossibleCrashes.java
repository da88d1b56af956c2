package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Profile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/** The telling crashes at one point of a recording, for a subject that runs on from one of them. */
public final class PossibleCrashes {
    /** The name of the crash that loses all that is not synced. Every point has one. */
    public static final String EVERYTHING_UNSYNCED = Cut.LossPattern.NOTHING_SURVIVES.name();

    private PossibleCrashes() {}

    /** By names that are equal for the same kind of loss in the same kind of call, in any recording. No two are equal. */
    public static Map<String, Crash> at(int point, FileSystemModel model, Profile profile) {
        Recording recording = new Recording(model, List.of(), null);
        Cuts cuts = new Cuts(recording);
        Map<String, Crash> crashes = new LinkedHashMap<>();
        ObjIntConsumer<Cut.LossPattern> add = (kind, call) -> {
            Crash crash = cuts.crashOf(new Cut(profile, point, kind, call));
            if (!crashes.containsValue(crash)) {
                crashes.put(kind.name() + (call < 0 ? "" : " " + recording.shapeOf(call)), crash);
            }
        };
        add.accept(Cut.LossPattern.NOTHING_SURVIVES, -1);
        int[] unsynced = cuts.unsynced(profile, point, CutOrder.MOST_SINGLE_LOSSES);
        if (unsynced.length > 0) {
            CutOrder.forEachTelling(recording, profile.unit(), point, unsynced, add);
        }
        return crashes;
    }
}
