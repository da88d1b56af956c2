package dev.powercut.runner.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** Programs that some tests need and that a machine may lack. */
public final class Programs {
    private Programs() {}

    /** Skips the test, and says so, unless this shell command succeeds. */
    public static void assumeRuns(String command) {
        boolean runs = Run.of(new ProcessBuilder("sh", "-c", command)).status() == 0;
        if (!runs) {
            System.err.println("SKIPPED a test, since this fails here: " + command);
        }
        assumeTrue(runs, "needs: " + command);
    }
}
