package dev.powercut.worker.calls;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.oracle.trace.FileEvent.Wrote.Source;
import dev.powercut.oracle.trace.Intent;
import dev.powercut.worker.ptrace.ProcessMemory;
import dev.powercut.worker.ptrace.Tracee;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Linux's {@code io_submit}. The kernel carries the requests out, and we follow the ring in the program's memory in
 * which it reports them. A request with {@code O_DIRECT} is under way until the program has taken that report, so a
 * sync that it makes sooner does not cover the request.
 */
final class AioCalls {
    // From linux/aio_abi.h and fs/aio.c.
    private static final int PWRITE = 1;
    private static final int FSYNC = 2;
    private static final int FDSYNC = 3;
    private static final int PWRITEV = 8;
    private static final int SIGNALS_A_DESCRIPTOR = 1;
    private static final int REQUEST_BYTES = 64;
    private static final int REPORT_BYTES = 32;

    private static final int MOST_REQUESTS = 1 << 16;

    private static final class Request {
        final int index;
        final long address;
        final ByteBuffer fields;
        final Descriptor file;

        @Nullable
        RealFile real;

        long start;
        long length;
        long ticket;

        /** Where in the ring its report is, once there is one. */
        int slot = -1;

        long result;

        Request(int index, long address, ByteBuffer fields, Descriptor file) {
            this.index = index;
            this.address = address;
            this.fields = fields;
            this.file = file;
        }

        boolean writes() {
            return fields.getShort(16) == PWRITE || fields.getShort(16) == PWRITEV;
        }

        int writeFlags() {
            return fields.getInt(12);
        }

        /** A real failure would come in its report, where we cannot put one. */
        Intent intent() {
            boolean syncs = !writes() || file.syncAfter(writeFlags()) != null;
            return Intent.infallible(
                    syncs ? Intent.Effect.SYNC : Intent.Effect.WRITE,
                    writes() ? "write" : "fsync",
                    file.inode().number,
                    file.inode().path);
        }

        /** Whether the program may know of its end without having taken the report. */
        boolean isAnnounced() {
            return (fields.getInt(56) & SIGNALS_A_DESCRIPTOR) != 0 || (writes() && !file.isDirect());
        }
    }

    private static final class Context {
        final int process;
        final long ring;
        final List<Request> pending = new ArrayList<>();
        int scanned;

        Context(int process, long ring) {
            this.process = process;
            this.ring = ring;
        }
    }

    private final Scene scene;
    private final Gate gate;

    /** Those with pending requests. */
    private final List<Context> contexts = new ArrayList<>();

    AioCalls(Scene scene, Gate gate) {
        this.scene = scene;
        this.gate = gate;
    }

    void submit(Caller caller) {
        Tracee tracee = caller.tracee;
        // Before each submission, or the ring could go round unseen.
        gate.pass(caller, true);
        List<Request> requests = changingRequests(caller);
        for (Request request : requests) {
            if (request.writes() && request.file.forbidsWriteAt(request.start)) {
                scene.deny(caller, request.file.inode().path);
                return;
            } else if (request.writes() && !request.file.inode().isRecorded()) {
                scene.outside.changed(request.file.inode().path);
            }
        }
        requests.removeIf(request -> !request.file.inode().isRecorded());
        ByteBuffer header = requests.isEmpty() ? null : tracee.memory.read(tracee.argument(0), REPORT_BYTES);
        if (header != null) {
            if (!requests.stream().allMatch(request -> gate.answerTo(request.intent()) == 0)) {
                return;
            }
            Context context = contextOf(tracee, header);
            requests.forEach(each -> each.real = RealFile.open(scene.files, each.file.handle(), RealFile.READ_ONLY));
            long submitted = tracee.finishCall();
            for (Request request : requests) {
                if (submitted == Tracee.KILLED || request.index < submitted) {
                    // A buffered write before it has ended by now, and is covered.
                    look(true);
                    request.ticket = request.writes() ? 0 : gate.beginSync();
                    context.pending.add(request);
                } else if (request.real != null) {
                    request.real.close();
                }
                contexts.remove(context);
                contexts.add(context);
            }
            look(true);
        }
        tracee.resume();
    }

    private List<Request> changingRequests(Caller caller) {
        Tracee tracee = caller.tracee;
        int count = (int) Math.max(0, Math.min(tracee.argument(1), MOST_REQUESTS));
        ByteBuffer addresses = tracee.memory.read(tracee.argument(2), 8 * count);
        List<Request> requests = new ArrayList<>();
        Map<KnownFile, Long> appended = new HashMap<>();
        for (int i = 0; addresses != null && i < count; i++) {
            ByteBuffer fields = tracee.memory.read(addresses.getLong(8 * i), REQUEST_BYTES);
            int code = fields == null ? 0 : fields.getShort(16);
            boolean changes = code == PWRITE || code == PWRITEV || code == FSYNC || code == FDSYNC;
            Descriptor file = changes && fields != null ? scene.descriptor(caller, fields.getInt(20)) : null;
            if (file != null && fields != null) {
                Request request = new Request(i, addresses.getLong(8 * i), fields, file);
                request.start = file.startOf(fields.getLong(40), request.writeFlags());
                request.length = code == PWRITEV
                        ? ProgramBuffers.vectors(tracee, fields.getLong(24), fields.getLong(32))
                                .length()
                        : fields.getLong(32);
                if (file.appends(request.writeFlags())) {
                    request.start += appended.merge(file.inode(), request.length, Long::sum) - request.length;
                }
                requests.add(request);
            }
        }
        return requests;
    }

    private Context contextOf(Tracee tracee, ByteBuffer header) {
        for (Context context : contexts) {
            if (context.process == tracee.process() && context.ring == tracee.argument(0)) {
                return context;
            }
        }
        Context context = new Context(tracee.process(), tracee.argument(0));
        context.scanned = header.getInt(12);
        return context;
    }

    /** The kernel waits for what is under way. */
    void destroy(Caller caller) {
        gate.pass(caller, false);
        Tracee tracee = caller.tracee;
        if (tracee.finishCall() == 0) {
            settle(context -> context.process == tracee.process() && context.ring == tracee.argument(0));
        }
        tracee.resume();
    }

    /**
     * Posts the requests that have ended. A write may reach the disk before the program knows, so it is posted as soon
     * as it can be, unless that would let a sync cover it.
     */
    void look(boolean beforeASync) {
        for (int i = contexts.size() - 1; i >= 0; i--) {
            Context context = contexts.get(i);
            ProcessMemory memory = memoryOf(context.process);
            ByteBuffer header = memory == null ? null : memory.read(context.ring, REPORT_BYTES);
            if (memory == null) {
                settle(context::equals);
            } else if (header != null) {
                int size = header.getInt(4);
                int head = header.getInt(8) % size;
                int untaken = Math.floorMod(header.getInt(12) - head, size);
                for (; context.scanned != header.getInt(12); context.scanned = (context.scanned + 1) % size) {
                    note(context, memory.read(context.ring + REPORT_BYTES * (context.scanned + 1L), REPORT_BYTES));
                }
                post(
                        context,
                        request -> request.slot >= 0
                                && (Math.floorMod(request.slot - head, size) >= untaken
                                        || request.isAnnounced()
                                        || (request.writes()
                                                && !beforeASync
                                                && request.file.syncAfter(request.writeFlags()) == null)));
            }
        }
    }

    private @Nullable ProcessMemory memoryOf(int process) {
        for (Caller caller : scene.host.callers()) {
            if (caller.tracee.process() == process) {
                return caller.tracee.memory;
            }
        }
        return null;
    }

    private static void note(Context context, @Nullable ByteBuffer report) {
        for (Request request : context.pending) {
            if (report != null
                    && request.slot < 0
                    && report.getLong(0) == request.fields.getLong(0)
                    && report.getLong(8) == request.address) {
                request.slot = context.scanned;
                request.result = report.getLong(16);
                return;
            }
        }
    }

    private void settle(Predicate<Context> over) {
        contexts.stream().filter(over).toList().forEach(context -> post(context, request -> true));
    }

    private void post(Context context, Predicate<Request> ended) {
        for (Request request : context.pending.stream().filter(ended).toList()) {
            context.pending.remove(request);
            KnownFile inode = request.file.inode();
            Sync.Call sync = request.file.syncAfter(request.writeFlags());
            if (scene.checked(request.result) < 0 || request.real == null) {
                // It had no effect.
            } else if (!request.writes()) {
                sync = request.fields.getShort(16) == FSYNC ? Sync.Call.FSYNC : Sync.Call.FDATASYNC;
                scene.host.post(FileEvent.Synced.whole(inode.number, sync).since(request.ticket));
            } else if (request.slot < 0) {
                scene.contents.written(inode, request.real, request.start, request.length, Source.KILLED_CALL, sync);
            } else {
                scene.contents.written(inode, request.real, request.start, request.result, Source.CALL, sync);
            }
            if (request.real != null) {
                request.real.close();
            }
        }
        if (context.pending.isEmpty()) {
            contexts.remove(context);
        }
    }

    /** For a new recording. */
    void forget() {
        settle(context -> true);
    }
}
