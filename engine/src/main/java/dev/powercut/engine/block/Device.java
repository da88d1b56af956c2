package dev.powercut.engine.block;

import static dev.powercut.engine.api.Disk.SECTOR;

import dev.powercut.engine.api.Disk;
import dev.powercut.engine.api.Reply;
import dev.powercut.engine.api.StoreError;
import java.util.ArrayDeque;
import java.util.Arrays;

/** The store's one device, addressed by sector. Requests that would overflow the disk's queue wait here. */
public final class Device {
    /** One place in the queue is left for the fsync. */
    private static final int DEPTH = Disk.QUEUE_DEPTH - 1;

    private final Disk disk;
    private final int number;
    private final ArrayDeque<Runnable> overflow = new ArrayDeque<>();
    private int outstanding;
    private long completedWrites;

    Device(Disk disk, int number) {
        this.disk = disk;
        this.number = number;
    }

    /** Starts a batch of reads. A failed one stops the store. */
    public RequestBatch reads(Runnable next) {
        return new RequestBatch(this, RequestBatch.Purpose.READS, next);
    }

    /** Starts a batch of writes. A failed one stops the store. */
    public RequestBatch writes(Runnable next) {
        return new RequestBatch(this, RequestBatch.Purpose.WRITES, next);
    }

    void read(long sector, byte[] into, int from, int length, RequestBatch batch) {
        if (++outstanding > DEPTH) {
            overflow.add(() -> disk.read(number, sector * SECTOR, into, from, length, batch));
        } else {
            disk.read(number, sector * SECTOR, into, from, length, batch);
        }
    }

    void write(long sector, byte[] bytes, int from, int length, RequestBatch batch) {
        if (++outstanding > DEPTH) {
            byte[] copy = Arrays.copyOfRange(bytes, from, from + length);
            overflow.add(() -> disk.write(number, sector * SECTOR, copy, 0, length, batch));
        } else {
            disk.write(number, sector * SECTOR, bytes, from, length, batch);
        }
    }

    void completed(boolean write) {
        outstanding--;
        if (write) {
            completedWrites++;
        }
        if (!overflow.isEmpty()) {
            overflow.remove().run();
        }
    }

    long completedWrites() {
        return completedWrites;
    }

    void fsync(Disk.Completion completion) {
        disk.fsync(number, completion);
    }

    void defer(Runnable task) {
        disk.defer(task);
    }

    <T> void answer(Reply<T> reply, T result) {
        disk.defer(() -> reply.ok(result));
    }

    void refuse(Reply<?> reply, StoreError error, String detail) {
        disk.defer(() -> reply.failed(error, detail));
    }
}
