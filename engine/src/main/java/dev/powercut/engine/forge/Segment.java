package dev.powercut.engine.forge;

import dev.powercut.engine.log.RecordFormat;

/** One data file: the active log at first, and sealed later. */
final class Segment {
    final int number;
    final RecordFormat format;

    /** The bytes of its puts and deletes, and of those that the index points to. */
    long recordBytes;

    long liveBytes;

    /** Set when GC met damage in it. It then stays as it is, as evidence. */
    boolean damaged;

    private volatile String name;

    Segment(int number, FileName.Suffix suffix) {
        this.number = number;
        this.format = new RecordFormat(number);
        this.name = suffix.of(number);
    }

    String name() {
        return name;
    }

    String hintName() {
        return FileName.Suffix.HINT.of(number);
    }

    void markSealed() {
        name = FileName.Suffix.SEALED.of(number);
    }
}
