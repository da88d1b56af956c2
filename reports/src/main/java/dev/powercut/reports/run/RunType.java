package dev.powercut.reports.run;

import dev.powercut.oracle.Labelled;

/** The types of run. One that is listed here has shards, {@code report}, HTML and XML. */
public enum RunType implements Labelled {
    CHAOS("Chaos run of"),
    /** One saved schedule, which says nothing about any seed. */
    REPLAY("A saved schedule, replayed on"),
    POWERCUT("Power cuts on"),
    KILL("Kills of"),
    BITFLIP("Flipped bytes in"),
    FLAKEY("Real power cuts on");

    final String title;

    RunType(String title) {
        this.title = title;
    }
}
