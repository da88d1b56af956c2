package dev.powercut.runner.record;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.powercut.oracle.CannotRunException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The FIFO that strace writes to, and the one thread that reads it. Others write notices into it, between zero bytes,
 * and these are read in exact order with the trace: strace prints a call before it lets the thread go on.
 */
final class TraceFifo implements AutoCloseable {
    private static final byte[] EMPTY_NOTICE = {0, 0};

    /** Called on the reading thread. */
    interface Listener {
        void trace(byte[] bytes, int from, int to);

        void notice(List<String> words);

        void failed(Throwable cause);
    }

    /** Open for both, so that opening does not wait, and the end of one strace is not the end of the stream. */
    private final RandomAccessFile fifo;

    private final Listener listener;
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final StringBuilder notice = new StringBuilder();
    private boolean inNotice;
    private boolean closed;

    TraceFifo(Path path, Listener listener) throws IOException {
        this.fifo = new RandomAccessFile(path.toFile(), "rw");
        this.listener = listener;
        Thread reader = new Thread(this::readAll, "trace-reader");
        reader.setDaemon(true);
        reader.start();
    }

    /** Has the reading thread run the task once it has read all that is written by now. Not for that thread itself. */
    synchronized void post(Runnable task) {
        tasks.add(task);
        try {
            fifo.write(EMPTY_NOTICE);
        } catch (IOException e) {
            throw new CannotRunException("cannot reach the trace's reader: " + e.getMessage(), e);
        }
    }

    /** Waits for the task too, and throws what it throws. */
    void run(Runnable task) {
        try {
            CompletableFuture.runAsync(task, this::post).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private void readAll() {
        byte[] buffer = new byte[1 << 16];
        try {
            while (!closed) {
                split(buffer, fifo.read(buffer));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void split(byte[] buffer, int count) {
        for (int start = 0, end; start <= count; start = end + 1) {
            end = nextZero(buffer, start, count);
            try {
                deliver(buffer, start, end, end < count);
            } catch (RuntimeException | OutOfMemoryError e) {
                listener.failed(e);
            }
            inNotice ^= end < count;
        }
    }

    private static int nextZero(byte[] buffer, int from, int to) {
        int at = from;
        while (at < to && buffer[at] != 0) {
            at++;
        }
        return at;
    }

    private void deliver(byte[] buffer, int from, int to, boolean whole) {
        if (!inNotice) {
            listener.trace(buffer, from, to);
            return;
        }
        notice.append(new String(buffer, from, to - from, US_ASCII));
        if (whole) {
            String text = notice.toString();
            notice.setLength(0);
            if (text.isEmpty()) {
                tasks.remove().run();
            } else {
                listener.notice(List.of(text.split(" ", -1)));
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (fifo) {
            run(() -> closed = true);
        }
    }
}
