package dev.powercut.runner.bench;

import dev.powercut.reports.powercut.PowercutJson;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.powercut.SmallLog;
import dev.powercut.runner.testing.Library;
import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** {@code torture powercut}, on a fresh seed. The floor is the time that the engine spent in its opens and reads. */
final class PowercutSection implements Section {
    private static final String SOURCE =
            "runner/src/test/java/" + SmallLog.class.getName().replace('.', '/') + ".java";
    private static final List<String> SMALL =
            Run.words("--engine", Project.root().resolve(SOURCE));

    private static final List<String> SQLITE = List.of(
            "--engine", "jdbc", "--class-path", Library.SQLITE.classPath(), "--set", "url=jdbc:sqlite:{dir}/db");

    private static final double DEFAULT_SECONDS = 10;
    private static final int JDBC_STATES_A_CPU_SECOND = 1000;
    private static final int JDBC_STATES_IN_A_DEFAULT_RUN = 750;
    private static final int EXEC_STATES_A_CPU_SECOND = 600;
    private static final double BASE_MIB = 256;

    private final long seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Override
    public void run(Bench bench) throws Exception {
        Cost small = powercut(bench, SMALL);
        bench.row(
                "`powercut`, a small engine from source, defaults, seed " + seed,
                small,
                "10 s",
                small.withWall(DEFAULT_SECONDS),
                Goal.atMost(1));
        perState(bench, "the small engine", small);
        firstFinding(bench, "from source", SMALL);
        firstFinding(
                bench,
                "compiled",
                Run.words("--engine", SmallLog.class.getName(), "--class-path", Project.testClasses()));
        Cost forge = powercut(bench, List.of());
        perState(bench, "forge-store", forge);
        Cost sqlite = powercut(bench, SQLITE);
        rate(bench, "`jdbc`, at the defaults", sqlite, JDBC_STATES_IN_A_DEFAULT_RUN);
        Cost opened = perState(bench, "SQLite", sqlite);
        bench.row(
                "Judging a state whole",
                opened.withWall(JudgeWork.secondsPerState(seed)),
                "SQLite's open and reads",
                opened,
                Goal.atMost(0.1));

        Path example = bench.directory().resolve("engine.py");
        Files.writeString(example, Manual.example("engine.py"));
        List<Object> many = List.of("--ops", 20, "--value-size", "100-100", "--states", 20_000);
        rate(bench, "`jdbc`", powercut(bench, SQLITE, many), JDBC_STATES_A_CPU_SECOND);
        rate(
                bench,
                "the Python example",
                powercut(bench, List.of("--engine", "exec:python3 " + example), many),
                EXEC_STATES_A_CPU_SECOND);
    }

    /** Inputs that take minutes. */
    void runLarge(Bench bench) throws IOException {
        Cost forge = powercut(bench, List.of());

        List<String> sparse =
                Run.words("--engine", SparseFileLog.class.getName(), "--class-path", Project.testClasses());
        bench.row(
                "A log in a 1 GiB mapping",
                powercut(bench, sparse, "--set", "mapped=true"),
                "the same with `pwrite`",
                powercut(bench, sparse),
                Goal.atMost(2));

        Goal linear = Goal.atMost(10).andMemory(10);
        bench.row(
                "4,000 operations, forge-store",
                powercut(bench, List.of(), "--ops", 4000),
                "the default run",
                forge,
                linear);
        memory(bench, "4,000 operations, SQLite", SQLITE, "--fs", "ext4", "--ops", 4000, "--states", 400);
        memory(
                bench,
                "Values of up to 16 MiB, the small engine",
                SMALL,
                "--value-size",
                "16-16777216",
                "--states",
                200);
    }

    private void firstFinding(Bench bench, String how, List<String> engine) throws Exception {
        List<String> broken = Run.jarCommand("torture", "powercut", engine, "--set", "flaw=no-fsync", "--seed", seed);
        // It ends at the line that tells of the first finding.
        String script = "exec 3< <(exec \"$@\"); grep -q '^found' <&3 && kill -9 $!";
        Cost first = bench.median(3, () -> bench.command(0, "bash", "-c", script, "bash", broken));
        bench.row("The first finding without its fsync, " + how, first, "1.5 s", first.withWall(1.5), Goal.atMost(1));
    }

    private Cost powercut(Bench bench, List<String> engine, Object... more) throws IOException {
        return bench.jar("torture", "powercut", engine, "--seed", seed, "--json", "-", List.of(more));
    }

    /** The whole run counts: start-up, recording and all. */
    private static void rate(Bench bench, String name, Cost run, int goal) {
        int states = PowercutJson.read(run.out()).states();
        bench.row(
                "CPU for " + states + " states of SQLite through " + name + " (" + Math.round(states / run.cpuSeconds())
                        + " a second)",
                run.withWall(run.cpuSeconds()),
                goal + " a second",
                new Cost((double) states / goal, 0, 0, ""),
                Goal.atMost(1));
    }

    private void memory(Bench bench, String name, List<String> engine, Object... more) throws IOException {
        Cost run = powercut(bench, engine, more);
        double written = PowercutJson.read(run.out()).calls().bytes() / (double) (1 << 20);
        bench.row(
                name,
                run,
                "256 MiB and 3 times the " + Math.round(written) + " MiB written",
                new Cost(run.wallSeconds(), 0, BASE_MIB + 3 * written, ""),
                Goal.NONE.andMemory(1));
    }

    /** Returns the engine's own cost for a state. Each of the jobs is busy for the whole of the judging, and what of that is not the engine's is ours. */
    private static Cost perState(Bench bench, String engine, Cost run) {
        PowercutResult result = PowercutJson.read(run.out());
        PowercutResult.Cost cost = result.cost();
        double engineSeconds = cost.engineMs() / 1000.0;
        Cost opened = new Cost(engineSeconds, engineSeconds, run.peakMiB(), "").per(result.states());
        double ourSeconds = cost.judgingMs() * cost.jobs() / 1000.0 - engineSeconds;
        bench.row(
                "Building and judging a state of " + engine + " (" + 1000L * result.states() / cost.judgingMs()
                        + " a second)",
                new Cost(ourSeconds, run.cpuSeconds(), run.peakMiB(), "").per(result.states()),
                "its open and reads",
                opened,
                Goal.atMost(2));
        return opened;
    }
}
