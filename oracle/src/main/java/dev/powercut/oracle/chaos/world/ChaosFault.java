package dev.powercut.oracle.chaos.world;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Labelled;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The faults that a run may add to power losses and restarts. */
public enum ChaosFault implements Labelled {
    READ_ERRORS,
    WRITE_ERRORS,
    FSYNC_ERRORS,
    LYING_FSYNC,
    RECOVERY_CRASH,
    PROCESS_CRASH,
    AIMED_CRASH,
    LAST_CRASH,
    BIT_ROT;

    /** From labels with commas between them. */
    public static Set<ChaosFault> parseList(String list) {
        Set<ChaosFault> faults = EnumSet.noneOf(ChaosFault.class);
        for (String label : list.split(",", -1)) {
            faults.add(parse(label.strip()));
        }
        return faults;
    }

    public static String join(Collection<ChaosFault> faults) {
        return Labelled.join(faults, ",");
    }

    private static ChaosFault parse(String label) {
        List<ChaosFault> all = List.of(values());
        return Labelled.find(all, label)
                .orElseThrow(() -> new CannotRunException("unknown fault '" + label + "': choose from " + join(all)));
    }
}
