package dev.powercut.runner.crash;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.sun.management.OperatingSystemMXBean;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.runner.process.Machine;
import dev.powercut.worker.supervisor.Order;
import dev.powercut.worker.supervisor.Threads;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Watches how much processor and memory the commands of some machines want, to tell how many of them can run side by side. A
 * thread that waits for a processor counts as busy, so the answer holds on a loaded machine too.
 */
public final class Appetite implements AutoCloseable {
    private static final long PERIOD_NANOS = 10_000_000;

    /** Work comes in bursts, so just enough to fill the cores on average would leave them idle half of the time. */
    private static final int OVERCOMMIT = 2;

    /** Each takes an inotify instance, of which a user has 128. */
    private static final int MOST = 64;

    /** Of a shorter command, there are too few samples. */
    private static final long LEAST_NANOS = 100_000_000;

    private final List<Machine> machines;
    private final Thread caller = Thread.currentThread();
    private final Thread thread = new Thread(this::watch, "appetite");
    private final long began = System.nanoTime();
    private volatile boolean watching = true;
    private long nanos;

    /** One of each stands for what comes before and after. */
    private int samples = 1;

    private int busyThreads = 1;
    private long mostBytes;

    public Appetite(List<Machine> machines) {
        this.machines = machines;
        thread.setDaemon(true);
        thread.start();
    }

    private void watch() {
        try {
            for (LockSupport.parkNanos(PERIOD_NANOS); watching; LockSupport.parkNanos(PERIOD_NANOS)) {
                sample(machines.stream()
                        .filter(Machine::isOpen)
                        .flatMap(machine -> machine.order(new Order.Processes(Threads.ALL)).stream())
                        .toList());
            }
        } catch (CannotRunException ignored) {
            // Whoever runs the commands learns of it too.
        }
    }

    private void sample(List<Integer> processes) {
        samples++;
        busyThreads += caller.getState() == Thread.State.RUNNABLE ? 1 : 0;
        long bytes = 0;
        for (int process : processes) {
            bytes += bytesIn("/proc/" + process + "/status", "VmRSS");
            for (File task : requireNonNullElse(new File("/proc/" + process + "/task").listFiles(), new File[0])) {
                // It runs, waits for a disk, or waits for the supervisor.
                busyThreads += read(task + "/stat").matches("(?s).*\\) [RDt] [^)]*") ? 1 : 0;
            }
        }
        mostBytes = Math.max(mostBytes, bytes);
    }

    private static long bytesIn(String file, String name) {
        return read(file)
                .lines()
                .filter(line -> line.startsWith(name + ":"))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }

    private static String read(String file) {
        try {
            return Files.readString(Path.of(file), ISO_8859_1);
        } catch (IOException ended) {
            return "";
        }
    }

    /** After the close: so many keep the cores busy. A user who gives {@code --jobs} gets just that many. */
    public int sideBySide(CrashOptions options, long stateBytes) {
        int cores = options.jobs();
        if (options.givenJobs() > 0 || nanos < LEAST_NANOS || busyThreads * 5 > samples * 4) {
            return cores;
        }
        // A recovery may compute where this run waited. Even then, all of them end within half the time that they have.
        long inTime = cores * HangBudget.longest(options.timeout()).toNanos() / (2 * nanos);
        // The JVM knows a container's limit.
        long total = ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
        long memory = Math.min(total / 4, bytesIn("/proc/meminfo", "MemAvailable") / 2);
        long fit = Math.min(
                (long) OVERCOMMIT * cores * samples / busyThreads, memory / Math.max(1, mostBytes + stateBytes));
        return (int) Math.max(cores, Math.min(Math.min(MOST, inTime), fit));
    }

    @Override
    public void close() {
        nanos = System.nanoTime() - began;
        watching = false;
        LockSupport.unpark(thread);
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw CannotRunException.interrupted(e);
        }
    }
}
