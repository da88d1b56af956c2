package dev.powercut.worker.calls;

import dev.powercut.worker.ptrace.Tracee;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One {@code io_uring} of a program: where its queue lies, and which of its registered files are our concern. */
final class Ring {
    // From linux/io_uring.h.
    private static final int LONG_ENTRIES = 1 << 10;
    private static final int NO_INDEX_ARRAY = 1 << 16;
    private static final long ENTRIES_OFFSET = 0x10000000L;

    /** A file of the program's, which we have open too. */
    record Shared(Descriptor theirs, RealFile ours) {}

    private final ByteBuffer parameters;
    private final Map<Integer, Shared> registered = new HashMap<>();
    private long queue;
    private long entries;

    /** @param parameters the {@code struct io_uring_params} that the kernel has filled in */
    Ring(ByteBuffer parameters) {
        this.parameters = parameters;
    }

    void mappedAt(long address, long offset) {
        queue = offset == 0 ? address : queue;
        entries = offset == ENTRIES_OFFSET ? address : entries;
    }

    /** The requests that the kernel is about to take, if it takes that many. */
    List<RingRequest> waiting(Tracee tracee, long most) {
        int head = intAt(tracee, queue + parameters.getInt(40));
        long count = Math.min(most, Integer.toUnsignedLong(intAt(tracee, queue + parameters.getInt(44)) - head));
        int size = parameters.getInt(0);
        int flags = parameters.getInt(8);
        List<RingRequest> requests = new ArrayList<>();
        for (int i = 0; i < Math.min(count, size); i++) {
            int index = (head + i) & (size - 1);
            index = (flags & NO_INDEX_ARRAY) != 0 ? index : intAt(tracee, queue + parameters.getInt(64) + 4L * index);
            long place = entries + (long) index * RingRequest.BYTES * ((flags & LONG_ENTRIES) != 0 ? 2 : 1);
            ByteBuffer fields = index < 0 || index >= size ? null : tracee.memory.read(place, RingRequest.BYTES);
            if (fields == null) {
                break;
            }
            requests.add(new RingRequest(tracee, place, fields));
        }
        return requests;
    }

    private static int intAt(Tracee tracee, long address) {
        ByteBuffer bytes = tracee.memory.read(address, Integer.BYTES);
        return bytes == null ? 0 : bytes.getInt(0);
    }

    @Nullable
    Shared registered(int slot) {
        return registered.get(slot);
    }

    void register(int slot, @Nullable Shared file) {
        Shared former = file == null ? registered.remove(slot) : registered.put(slot, file);
        if (former != null) {
            former.ours().close();
        }
    }

    void unregisterAll() {
        List.copyOf(registered.keySet()).forEach(slot -> register(slot, null));
    }
}
