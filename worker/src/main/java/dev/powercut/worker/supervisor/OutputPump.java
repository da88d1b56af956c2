package dev.powercut.worker.supervisor;

import static java.util.Objects.requireNonNull;

import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.NativeBuffer;
import dev.powercut.worker.linux.RawFiles;
import dev.powercut.worker.linux.SystemCall;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Passes on what commands print, from a thread of its own, so that a full pipe never blocks one. */
final class OutputPump {
    private static final int ADD = 1;
    private static final int READABLE = 1;
    private static final int NONBLOCKING = 04000;

    /** Our end of one pipe. */
    final class Pipe {
        final FileStatus.Id id;

        private final int descriptor;
        private final Consumer<byte[]> receiver;
        private boolean closed;

        private Pipe(int descriptor, FileStatus.Id id, Consumer<byte[]> receiver) {
            this.descriptor = descriptor;
            this.id = id;
            this.receiver = receiver;
        }

        /** Passes on all that is in it. A process that never stops printing cannot keep us here. */
        void drain() {
            synchronized (OutputPump.this) {
                long count = closed ? -1 : Linux.call(SystemCall.READ, descriptor, buffer.address, buffer.size());
                if (count > 0) {
                    receiver.accept(buffer.first((int) count));
                } else if (count == 0) {
                    close();
                }
            }
        }

        void close() {
            synchronized (OutputPump.this) {
                if (!closed) {
                    closed = true;
                    pipes.remove(descriptor);
                    Linux.call(SystemCall.CLOSE, descriptor);
                }
            }
        }
    }

    private final int poll = (int) Linux.require(SystemCall.EPOLL_CREATE1, RawFiles.CLOSE_ON_EXEC);

    /** As large as a pipe can be made without root. */
    private final NativeBuffer buffer = new NativeBuffer(1 << 20);

    private final NativeBuffer added = new NativeBuffer(16);
    private final NativeBuffer ready = new NativeBuffer(16);
    private final Map<Integer, Pipe> pipes = new ConcurrentHashMap<>();

    OutputPump() throws IOException {
        new Thread(this::pump, "output").start();
    }

    synchronized Pipe open(RawFiles files, String path, Consumer<byte[]> receiver) throws IOException {
        int descriptor = (int) Linux.checked(SystemCall.OPENAT, files.open(path, NONBLOCKING));
        Pipe pipe =
                new Pipe(descriptor, requireNonNull(files.status(descriptor)).id(), receiver);
        pipes.put(descriptor, pipe);
        // On both processors, the bytes from 8 on are part of the caller's own word in a struct epoll_event.
        added.bytes.putInt(0, READABLE).putInt(8, descriptor);
        Linux.require(SystemCall.EPOLL_CTL, poll, ADD, descriptor, added.address);
        return pipe;
    }

    private void pump() {
        while (true) {
            Pipe pipe = Linux.call(SystemCall.EPOLL_PWAIT, poll, ready.address, 1, -1) == 1
                    ? pipes.get(ready.bytes.getInt(8))
                    : null;
            if (pipe != null) {
                pipe.drain();
            }
        }
    }
}
