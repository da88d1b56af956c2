package dev.powercut.reports.run;

/** Why a shard rightly ended before its last seed. */
public enum EarlyEnd {
    TIME("The time is up (--duration)."),
    FAILURE("Stopped at the first failure.");

    private final String note;

    EarlyEnd(String note) {
        this.note = note;
    }

    String note() {
        return note;
    }
}
