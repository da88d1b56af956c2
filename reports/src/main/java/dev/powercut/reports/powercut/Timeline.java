package dev.powercut.reports.powercut;

import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.crash.Subject;
import dev.powercut.oracle.crash.Violation;
import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.CrashState;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.TimelineEntry.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A recording as one crash saw it. */
final class Timeline<S extends Subject, V extends Violation> {
    private static final int BEFORE_THE_CRASH = 24;
    private static final int AROUND_A_LOSS = 3;
    private static final int MOST_LOSSES = 4;

    private final Narrator<S, V> narrator;
    private final S subject;

    Timeline(Narrator<S, V> narrator, S subject) {
        this.narrator = narrator;
        this.subject = subject;
    }

    /** The calls around the first losses and before the crash or, if {@code whole}, all of them. */
    List<TimelineEntry> of(Recording recording, Crash crash, boolean whole) {
        BitSet shown = new BitSet();
        shown.set(whole ? 0 : Math.max(0, crash.point() - BEFORE_THE_CRASH), crash.point());
        crash.losses().stream()
                .limit(MOST_LOSSES)
                .forEach(loss -> shown.set(
                        Math.max(0, loss.call() - AROUND_A_LOSS),
                        Math.min(crash.point(), loss.call() + AROUND_A_LOSS + 1)));
        Recording.Earlier earlier = recording.earlier();
        List<TimelineEntry> entries =
                new ArrayList<>(earlier == null ? List.of() : of(earlier.recording(), earlier.crash(), whole));
        CrashState state = recording.after(crash);
        int next = 0;
        for (int call = shown.nextSetBit(0); call >= 0; call = shown.nextSetBit(next)) {
            if (call > next) {
                entries.add(new TimelineEntry(0, Role.GAP, Texts.count(call - next, "call"), null));
            }
            Role kind = kindOf(recording, call);
            boolean changes = recording.call(call) instanceof FileCall.Change;
            entries.add(
                    new TimelineEntry(call + 1, kind, describe(recording, call), changes ? state.fateOf(call) : null));
            next = call + 1;
        }
        entries.add(new TimelineEntry(0, Role.POWER_LOSS, "the power fails", null));
        return entries;
    }

    String describe(Recording recording, int call) {
        Milestone milestone = recording.milestone(call);
        if (milestone == null) {
            return recording.call(call).describe();
        }
        int operation = milestone.operation();
        return switch (milestone.kind()) {
            case OPEN -> "the engine is opened";
            case RECOVER -> "--observe begins its recovery";
            case OPENED -> "the open returns";
            case BEGIN, COMPACT ->
                narrator.name(subject, operation) + " begins: " + narrator.describe(subject, operation);
            case OUTPUT -> "it prints " + narrator.printed(subject, operation);
            case ACKNOWLEDGE -> narrator.name(subject, operation) + " is acknowledged";
            case FAIL -> narrator.name(subject, operation) + " fails";
            case CLOSE -> "the close begins";
            case CLOSED -> "the engine is closed";
            case KILLED -> "the engine is killed";
            case KILLED_IN_WRITE -> "the engine is killed, which cuts that write short";
        };
    }

    private static Role kindOf(Recording recording, int call) {
        Milestone milestone = recording.milestone(call);
        if (milestone == null) {
            return recording.call(call) instanceof FileCall.Sync ? Role.SYNC : Role.CHANGE;
        }
        return switch (milestone.kind()) {
            case BEGIN, COMPACT -> Role.OPERATION;
            case ACKNOWLEDGE, FAIL -> Role.ACKNOWLEDGEMENT;
            default -> Role.LIFE;
        };
    }
}
