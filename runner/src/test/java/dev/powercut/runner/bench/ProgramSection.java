package dev.powercut.runner.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.reports.powercut.PowercutJson;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.util.List;

/** {@code torture program}. Its work is spread over many processes, so the rows on states compare CPU time. */
final class ProgramSection implements Section {
    private static final String SETUP = "echo old > config";
    private static final String OBSERVER = "cat config";

    /** The logs give many states, and all of them pass. */
    private static final String STEP =
            "for n in $(seq 1000); do echo $n >> log$((n % 4)); done; echo new > tmp && sync tmp && mv tmp config && sync .";

    private static final String REPOSITORY =
            "git init -q . && git config user.name a && git config user.email a@example.org && git config core.fsync all && git commit -q --allow-empty -m zero";
    private static final String COMMIT =
            "for n in 1 2 3 4 5 6; do echo $n >> file$n; done; git add . && sync -f . && git commit -qm more && sync -f .";
    private static final String LOG = "git log --format=%s --stat";

    private static final int FEW = 2000;
    private static final int MANY = 12_000;
    private static final int STATES_A_CPU_SECOND = 300;

    @Override
    public void run(Bench bench) throws Exception {
        List<String> headline =
                Run.jarCommand("torture", "program", "--setup", SETUP, "--step", "echo new > tmp && mv tmp config");
        Cost found = bench.median(5, () -> bench.command(1, headline));
        bench.row("`program`, the README's command", found, "2 s", found.withWall(2), Goal.atMost(1));

        Cost waiting = bench.jar(
                "torture",
                "program",
                "--setup",
                SETUP,
                "--step",
                STEP,
                "--observe",
                "sleep 1; cat log* > /dev/null; " + OBSERVER,
                "--then",
                "true",
                "--states",
                100);
        bench.row(
                "100 states of an observer that sleeps for 1 s", waiting, "10 s", waiting.withWall(10), Goal.atMost(1));

        states(bench, "a small directory", SETUP, loop(bench, SETUP, OBSERVER).per(FEW));
        git(bench, LOG);
        git(bench, "git fsck --no-dangling >&2 && " + LOG);
    }

    private static void git(Bench bench, String observer) throws IOException {
        Cost git = bench.jar(
                "torture",
                "program",
                "--setup",
                REPOSITORY,
                "--step",
                COMMIT,
                "--step",
                COMMIT,
                "--step",
                COMMIT,
                "--observe",
                observer,
                "--then",
                "true",
                "--states",
                FEW,
                "--fs",
                "ext4");
        bench.row(
                "CPU for " + FEW + " states of git",
                git.byCpu(),
                "so many runs of `" + observer + "`",
                loop(bench, String.join("; ", REPOSITORY, COMMIT, COMMIT), observer),
                Goal.atMost(0.5));
    }

    static void runLarge(Bench bench) throws IOException {
        Cost ready = loop(bench, SETUP, OBSERVER).per(FEW);
        states(bench, "1 GiB in 16 files", SETUP + "; head -c 1G /dev/urandom | split -b 64M", ready);
        states(bench, "1 GiB in 1,024 files", SETUP + "; head -c 1G /dev/urandom | split -b 1M -a 3", ready);
    }

    private static Cost loop(Bench bench, String setup, String observer) throws IOException {
        String loop =
                "cd \"$1\"; " + setup + "; i=0; while [ $((i += 1)) -le " + FEW + " ]; do /bin/sh -c \"$0\"; done";
        return bench.command(0, "sh", "-c", loop, observer, bench.directory()).byCpu();
    }

    private static void states(Bench bench, String start, String setup, Cost ready) throws IOException {
        Cost few = program(bench, setup, FEW);
        Cost many = program(bench, setup, MANY);
        double more = many.cpuSeconds() - few.cpuSeconds();
        bench.row(
                "CPU for one more state, from " + start,
                new Cost(more, more, many.peakMiB(), "").per(MANY - FEW),
                "`sh -c '" + OBSERVER + "'`",
                ready,
                Goal.atMost(1.25));
        bench.row(
                "CPU for a whole run of " + MANY + " such states",
                many.byCpu(),
                STATES_A_CPU_SECOND + " a second",
                new Cost((double) MANY / STATES_A_CPU_SECOND, 0, 0, ""),
                Goal.atMost(1));
    }

    private static Cost program(Bench bench, String setup, int states) throws IOException {
        Cost cost = bench.jar(
                "torture",
                "program",
                "--setup",
                setup,
                "--step",
                STEP,
                "--observe",
                OBSERVER,
                "--then",
                "true",
                "--states",
                states,
                "--timeout",
                120,
                "--json",
                "-");
        assertThat(PowercutJson.read(cost.out()).states()).isEqualTo(states);
        return cost;
    }
}
