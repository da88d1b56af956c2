package dev.powercut.oracle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Runs numbered tasks at once, each on a thread of its own. */
public final class SideBySide {
    /** Its number counts from 0. */
    public interface Task {
        void run(int number) throws IOException;
    }

    private SideBySide() {}

    /** Returns when all have ended, and throws what one of them threw. A single one runs on the calling thread. */
    public static void run(String name, int count, Task task) throws IOException {
        if (count == 1) {
            task.run(0);
            return;
        }
        CompletableFuture<?>[] running = new CompletableFuture<?>[count];
        for (int i = 0; i < count; i++) {
            int number = i;
            running[i] = CompletableFuture.runAsync(
                    () -> runUnchecked(task, number), work -> new Thread(work, name + "-" + number).start());
        }
        try {
            CompletableFuture.allOf(running).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException failure) {
                throw failure.getCause();
            } else if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    private static void runUnchecked(Task task, int number) {
        try {
            task.run(number);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
