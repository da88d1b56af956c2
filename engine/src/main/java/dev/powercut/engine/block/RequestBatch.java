package dev.powercut.engine.block;

import dev.powercut.engine.api.Disk;
import dev.powercut.engine.api.StoreStoppedException;

/** Reads, or writes, that are in flight together, and the step that follows when all have completed. */
public final class RequestBatch implements Disk.Completion {
    /** What the requests are, and what a failed one means. */
    enum Purpose {
        /** Reads that the store can do without: the step that follows asks whether they {@link #failed}. */
        CLIENT_READS,
        READS,
        WRITES
    }

    private final Device device;
    private final Purpose purpose;
    private final Runnable next;
    private int pending;
    private boolean failed;

    RequestBatch(Device device, Purpose purpose, Runnable next) {
        this.device = device;
        this.purpose = purpose;
        this.next = next;
    }

    void read(long sector, byte[] into, int from, int length) {
        pending++;
        device.read(sector, into, from, length, this);
    }

    void write(long sector, byte[] bytes, int from, int length) {
        pending++;
        device.write(sector, bytes, from, length, this);
    }

    /** Also waits for something that is no request of its own, until {@link #arrived}. */
    void expect() {
        pending++;
    }

    /** Ends the batch. The next step never runs inside this call, even if there is nothing to wait for. */
    public void await() {
        if (pending == 0) {
            device.defer(next);
        }
    }

    @Override
    public void completed(boolean ok) {
        if (!ok && purpose != Purpose.CLIENT_READS) {
            throw new StoreStoppedException(purpose == Purpose.WRITES ? "a disk write failed" : "a disk read failed");
        }
        failed |= !ok;
        device.completed(purpose == Purpose.WRITES);
        arrived();
    }

    void arrived() {
        if (--pending == 0) {
            next.run();
        }
    }

    boolean failed() {
        return failed;
    }
}
