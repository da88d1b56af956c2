package dev.powercut.runner.bench;

import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.LongAccumulator;

/** Measures commands, each in a process of its own, and prints them beside their floors. */
final class Bench {
    static final String HEADER = """
      | Work | Wall | CPU | Peak | Compared with | Wall | CPU | Peak | Ratio | Goal |
      |---|--:|--:|--:|---|--:|--:|--:|--:|---|""";

    private final Path scratch;
    private Cost emptyJvm;

    Bench(Path scratch) {
        this.scratch = scratch;
    }

    /** Returns a new directory on a real disk, which goes when the section ends. */
    Path directory() throws IOException {
        return Files.createTempDirectory(scratch, "work-");
    }

    /** Runs the jar, which must end with status 0. */
    Cost jar(Object... arguments) throws IOException {
        return command(0, Run.jarCommand(arguments));
    }

    /** Runs the {@code main} of a class on the test class path. */
    Cost main(Class<?> type, Object... arguments) throws IOException {
        String classPath = System.getProperty("java.class.path");
        return command(0, Project.java(), "-cp", classPath, type.getName(), Arrays.asList(arguments));
    }

    /** Runs any command, in the section's scratch directory. It must end with {@code status}. */
    Cost command(int status, Object... command) throws IOException {
        Path usage = scratch.resolve("usage");
        List<String> timed = Run.words("time", "-qo", usage, "-f", "%M", Arrays.asList(command));
        File memory = new File("/dev/shm");
        long free = memory.getFreeSpace();
        LongAccumulator leastFree = new LongAccumulator(Math::min, free);
        Timer sampler = new Timer(true);
        sampler.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        leastFree.accumulate(memory.getFreeSpace());
                    }
                },
                20,
                20);
        double busy = busySeconds();
        long start = System.nanoTime();
        Run run = Run.of(new ProcessBuilder(timed).directory(scratch.toFile())).expect(status);
        double wall = (System.nanoTime() - start) / 1e9;
        sampler.cancel();
        double residentMiB = Double.parseDouble(Files.readString(usage)) / 1024;
        return new Cost(
                wall, busySeconds() - busy, residentMiB + (free - leastFree.get()) / (double) (1 << 20), run.out());
    }

    /** User, nice and system time of all cores, which proc(5) counts in hundredths of a second. */
    private static double busySeconds() throws IOException {
        String[] ticks = Files.readAllLines(Path.of("/proc/stat")).get(0).split(" +", -1);
        return Arrays.stream(ticks, 1, 4).mapToLong(Long::parseLong).sum() / 100.0;
    }

    /** Starts {@code count} JVMs that do nothing, with default flags, {@code jobs} at a time. */
    Cost emptyJvms(int count, int jobs) throws IOException {
        String script = "seq " + count + " | xargs -n 1 -P " + jobs + " \"$@\"";
        return command(
                0, "sh", "-c", script, "sh", Project.java(), "-cp", Project.testClasses(), Empty.class.getName());
    }

    /** Returns the mean cost of one JVM that does nothing. */
    Cost emptyJvm() throws IOException {
        if (emptyJvm == null) {
            emptyJvm = emptyJvms(20, 1).per(20);
        }
        return emptyJvm;
    }

    /** Returns the run with the median wall time, for work too short to measure once. */
    Cost median(int runs, Callable<Cost> work) throws Exception {
        List<Cost> costs = new ArrayList<>();
        for (int i = 0; i < runs; i++) {
            costs.add(work.call());
        }
        costs.sort(Comparator.comparingDouble(Cost::wallSeconds));
        return costs.get(runs / 2);
    }

    /** Prints a row. Its ratio is the work's wall time over the floor's. */
    void row(String work, Cost cost, String floorName, Cost floor, Goal goal) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %s | %s | %.2f | %s |%n",
                work,
                cells(cost),
                floorName,
                cells(floor),
                cost.wallSeconds() / floor.wallSeconds(),
                goal.verdict(cost, floor));
    }

    private static String cells(Cost cost) {
        return time(cost.wallSeconds()) + " | " + time(cost.cpuSeconds()) + " | " + Math.round(cost.peakMiB()) + " MiB";
    }

    private static String time(double seconds) {
        return seconds < 1
                ? String.format(Locale.ROOT, "%.3g ms", seconds * 1000)
                : String.format(Locale.ROOT, "%.2f s", seconds);
    }
}
