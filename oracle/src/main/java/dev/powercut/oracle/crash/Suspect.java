package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.Crash;

/** A failing state. Its crash is made again when it is needed, since all of them together may be large. */
record Suspect<S extends Subject, V extends Violation>(
        Exploration<S, V> exploration, Cut cut, int followUp, V violation, boolean isNew) {
    Suspect<S, V> again() {
        return new Suspect<>(exploration, cut, followUp, violation, false);
    }

    FailingCrash<S, V> toCrash() {
        Crash crash = exploration
                .subject
                .recording()
                .after(exploration.cuts.crashOf(cut))
                .movedTo(violation.point());
        return new FailingCrash<>(exploration.subject, crash, followUp, violation);
    }
}
