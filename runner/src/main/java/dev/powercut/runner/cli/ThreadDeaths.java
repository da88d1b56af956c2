package dev.powercut.runner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.reports.Texts;
import dev.powercut.runner.process.Shutdown;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ends the run when one of our threads dies, since the others would wait for it for ever, or judge without it. */
final class ThreadDeaths implements Thread.UncaughtExceptionHandler {
    /** It is ready before the heap is full. */
    static final String OUT_OF_MEMORY = "out of memory: give java a larger heap with -Xmx, or test less at a time";

    private final byte[] outOfMemoryLine = ("error: " + OUT_OF_MEMORY + "\n").getBytes(UTF_8);

    /** Dropping it leaves room to stop the workers and write the reports. */
    @SuppressWarnings("UnusedVariable")
    private byte @Nullable [] reserve = new byte[2 << 20];

    /** The first death never returns, so a second one prints nothing. */
    @Override
    public synchronized void uncaughtException(Thread thread, Throwable problem) {
        boolean outOfMemory = problem instanceof OutOfMemoryError;
        if (!outOfMemory && !isOurs(problem)) {
            // Some commands run the user's engine in this process, and its threads are its own business.
            problem.printStackTrace();
            return;
        }
        reserve = null;
        String reason = OUT_OF_MEMORY;
        try {
            Shutdown.awaitIfUnderWay();
            if (outOfMemory) {
                System.err.write(outOfMemoryLine, 0, outOfMemoryLine.length);
            } else {
                reason = Texts.plain("the thread " + thread.getName() + " died of " + problem + placeOf(problem));
                Cli.wrongCall(reason);
            }
        } finally {
            Shutdown.abort(reason, ExitStatus.CANNOT_RUN);
        }
    }

    /** The JVM leaves the frames out of an exception that it has thrown often. */
    private static boolean isOurs(Throwable problem) {
        StackTraceElement[] frames = problem.getStackTrace();
        return frames.length == 0
                || Stream.of(frames).anyMatch(frame -> frame.getClassName().startsWith("dev.powercut."));
    }

    private static String placeOf(Throwable problem) {
        return Stream.of(problem.getStackTrace())
                .findFirst()
                .map(frame -> ", at " + frame)
                .orElse("");
    }
}
