package dev.powercut.runner.crash;

/** {@code java -jar} sizes the heap by the machine, and fills it with garbage. This gives that back now and then. */
public final class HeapTrimmer {
    private static final long SLACK = 64 << 20;

    private static long live;

    private HeapTrimmer() {}

    public static synchronized void trim() {
        if (used() > live + SLACK) {
            System.gc();
            live = used();
        }
    }

    /** Not the heap's size: that springs back after each collection, and costs nothing until it is touched. */
    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
