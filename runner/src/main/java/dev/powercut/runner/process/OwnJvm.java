package dev.powercut.runner.process;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.JMException;
import javax.management.ObjectName;

/** Sets options of this JVM while it runs, since {@code java -jar} leaves them to the user. */
public final class OwnJvm {
    /** But for the loops that see every byte of a page that is hashed. */
    private static final String NO_OPTIMIZING = """
            [{match: ["*/image/Hashes.*", "*/ArraysSupport.*"],
              c2: {Exclude: false}},
             {match: "*.*", c2: {Exclude: true}}]""";

    /** In a build's JVM, the user's code and the JDK keep their optimizing compiler. */
    private static final String NO_OPTIMIZING_OF_OURS = NO_OPTIMIZING.replace(
            "\"*.*\"", "[\"dev/powercut/oracle/*.*\", \"dev/powercut/runner/*.*\", \"dev/powercut/worker/*.*\"]");

    private static final long GARBAGE_BYTES = 64 << 20;

    private static long liveBytes;
    private static volatile boolean claimed;
    private static final AtomicBoolean TUNED = new AtomicBoolean();

    private OwnJvm() {}

    /** Says that this JVM runs nothing but us. In a build's JVM, only our own classes are ours to tune. */
    public static void claim() {
        claimed = true;
    }

    /** {@code java -jar} sizes the heap by the machine, and fills it with garbage. Called now and then, this gives that back. */
    public static synchronized void trimHeap() {
        // A collection costs as much as what is alive, so a fixed allowance would make a large run quadratic.
        if (usedBytes() > liveBytes + Math.max(GARBAGE_BYTES, liveBytes / 3)) {
            System.gc();
            liveBytes = usedBytes();
        }
    }

    /** Not the heap's size: that springs back after each collection, and costs nothing until it is touched. */
    private static long usedBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** Keeps the heap tight. A {@code shortLived} run does without the optimizing compiler, which would take a third of its CPU. */
    public static void tune(Path scratch, boolean shortLived) {
        if (TUNED.getAndSet(true) && !claimed) {
            return;
        }
        Thread thread = new Thread(() -> setOptions(scratch, shortLived), "jvm-options");
        thread.setDaemon(true);
        thread.start();
    }

    private static void setOptions(Path scratch, boolean shortLived) {
        try {
            if (shortLived) {
                Path directives = Files.writeString(
                        scratch.resolve("compiler-directives"), claimed ? NO_OPTIMIZING : NO_OPTIMIZING_OF_OURS);
                ManagementFactory.getPlatformMBeanServer()
                        .invoke(
                                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                "compilerDirectivesAdd",
                                new Object[] {new String[] {directives.toString()}},
                                new String[] {String[].class.getName()});
            }
            if (!claimed) {
                return;
            }
            // After a full collection, the heap would otherwise stay at three times what is in use.
            HotSpotDiagnosticMXBean options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            options.setVMOption("MinHeapFreeRatio", "10");
            options.setVMOption("MaxHeapFreeRatio", "30");
        } catch (IOException | JMException | RuntimeException ignored) {
            // The run is only slower, or larger.
        }
    }
}
