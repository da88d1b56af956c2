package dev.powercut.worker.supervisor;

import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.worker.protocol.MessageCodec;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** One machine's notices on their way to the runner. They go in batches, unless somebody waits for one. */
final class Outbox {
    private static final int BATCH_BYTES = 1 << 16;
    private static final int BYTES_OF_A_NOTICE = 64;

    private final int machine;
    private final OutputStream pipe;
    private final List<Record> waiting = new ArrayList<>();
    private int bytes;

    Outbox(int machine, OutputStream pipe) {
        this.machine = machine;
        this.pipe = pipe;
    }

    synchronized void post(Record notice) {
        waiting.add(notice);
        bytes += BYTES_OF_A_NOTICE + (notice instanceof FileEvent.Wrote write ? write.data().length : 0);
        if (bytes >= BATCH_BYTES) {
            flush();
        }
    }

    synchronized void send(Record notice) {
        waiting.add(notice);
        flush();
    }

    private void flush() {
        try {
            MessageCodec.write(pipe, new Notice.Batch(machine, waiting));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        waiting.clear();
        bytes = 0;
    }
}
