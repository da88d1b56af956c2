package dev.powercut.runner.bench;

import static java.util.stream.Collectors.joining;

import dev.powercut.runner.engines.Javac;
import dev.powercut.runner.testing.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** The packaged JUnit engine under a bare launcher. The floor is the command line on the same seeds. */
final class JUnitSection implements Section {
    private static final String FLOOR = "the command line";
    private static final String DECLARATIONS = """
            import dev.powercut.engine.api.BlockStore;
            import dev.powercut.runner.junit.*;

            @ChaosRun(store = BlockStore.class) class Forked {}
            @ChaosRun(store = BlockStore.class, reuseWorkers = true) class Reused {}
            @ChaosRun(store = BlockStore.class, reuseWorkers = true, steps = 10) class Tiny {}
            @PowercutRun(adapter = "forge", ops = 100, states = 400) class Cuts {}
            """;

    /** A small store: a log whose records show whether they are whole. */
    private static final String CRASH_TEST = """
            import dev.powercut.runner.junit.*;
            import java.nio.ByteBuffer;
            import java.nio.channels.FileChannel;
            import java.nio.file.*;
            import java.util.*;

            class ManyJobs extends Jobs {
                @CrashTest(setup = "create", observe = "list", states = 20_000)
                void addFive(Path dir, Steps steps) throws Exception {
                    super.addFive(dir, steps);
                }
            }

            class Jobs {
                static final int RECORD = 8000;

                @CrashTest(setup = "create", observe = "list")
                void addFive(Path dir, Steps steps) throws Exception {
                    try (FileChannel log = FileChannel.open(dir.resolve("log"), StandardOpenOption.WRITE)) {
                        log.position(list(dir).size() * RECORD).truncate(log.position()).force(true);
                        for (byte job = 1; job <= 5; job++) {
                            byte[] record = record(job);
                            steps.run("add " + job, () -> {
                                log.write(ByteBuffer.wrap(record));
                                log.force(true);
                            });
                        }
                    }
                }

                static byte[] record(byte job) {
                    byte[] record = new byte[RECORD];
                    Arrays.fill(record, job);
                    return record;
                }

                static void create(Path dir) throws Exception {
                    Files.createFile(dir.resolve("log"));
                }

                static List<Byte> list(Path dir) throws Exception {
                    byte[] log = Files.readAllBytes(dir.resolve("log"));
                    List<Byte> jobs = new ArrayList<>();
                    for (int at = 0; at + RECORD <= log.length && log[at] != 0; at += RECORD) {
                        if (!Arrays.equals(log, at, at + RECORD, record(log[at]), 0, RECORD)) break;
                        jobs.add(log[at]);
                    }
                    return jobs;
                }

                public static void main(String[] count) throws Exception {
                    Files.write(Path.of("log"), record((byte) 1));
                    for (int i = 0; i < Integer.parseInt(count[0]); i++) list(Path.of(""));
                }
            }
            """;

    private String classPath;

    @Override
    public void run(Bench bench) throws Exception {
        Path classes = bench.directory();
        classPath = classes + File.pathSeparator + usersClassPath();
        Javac.compile(
                List.of(
                        new Javac.Source(Path.of("Runs.java"), DECLARATIONS),
                        new Javac.Source(Path.of("Jobs.java"), CRASH_TEST)),
                classPath,
                classes);
        // Each jar makes its class archives once.
        launch(bench, "Forked", "seeds=1-2", 2);
        launch(bench, "Cuts", "seeds=1", 1);
        bench.jar("--seeds", "1-2");

        crashTests(bench);
        compare(bench, "a JVM each", "Forked", 4);
        compare(bench, "reused workers", "Reused", 24, "--reuse-workers");
        compare(bench, "10 steps each", "Tiny", 240, "--reuse-workers", "--steps", 10);
        for (int seeds : new int[] {1, 10}) {
            bench.row(
                    "`@PowercutRun`, " + seeds + " × 400 states",
                    launch(bench, "Cuts", "seeds=1-" + seeds, seeds),
                    FLOOR,
                    bench.jar("torture", "powercut", "--ops", 100, "--states", 400, "--seeds", "1-" + seeds),
                    Goal.NONE);
        }
        bench.row(
                "One seed on the calling thread",
                bench.median(3, () -> launch(bench, "Forked", "seed=7", 1)),
                "`--seed 7`",
                bench.median(3, () -> bench.jar("--seed", 7)),
                Goal.NONE);
    }

    private void crashTests(Bench bench) throws Exception {
        launch(bench, "Jobs", "seeds=1", 1);
        Cost usual = bench.median(3, () -> launch(bench, "Jobs", "seeds=1", 1));
        bench.row("`@CrashTest` of five steps, 1,000 states", usual, "5 s", usual.withWall(5), Goal.atMost(1));
        Cost observer = bench.command(0, Project.java(), "-cp", classPath, "Jobs", 20_000);
        Cost many = launch(bench, "ManyJobs", "seeds=1", 1).less(observer).byCpu();
        bench.row(
                "CPU for 20,000 of its states, less its observer's",
                many,
                "1,000 a second",
                many.withWall(20),
                Goal.atMost(1));
    }

    private void compare(Bench bench, String how, String testClass, int usual, Object... options) throws IOException {
        for (int seeds : new int[] {usual, 10 * usual}) {
            bench.row(
                    "`@ChaosRun`, " + seeds + " seeds, " + how,
                    launch(bench, testClass, "seeds=1-" + seeds, seeds),
                    FLOOR,
                    bench.jar("--seeds", "1-" + seeds, List.of(options)),
                    Goal.NONE);
        }
    }

    private Cost launch(Bench bench, String testClass, String parameter, int tests) throws IOException {
        return bench.command(
                0,
                Project.java(),
                "-cp",
                classPath,
                "-Dpowercut." + parameter,
                Launch.class.getName(),
                testClass,
                tests);
    }

    private static String usersClassPath() throws IOException {
        String platform = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.matches(".*/(junit-platform-(launcher|engine|commons)|opentest4j)-[^/]*"))
                .collect(joining(File.pathSeparator));
        return String.join(
                File.pathSeparator,
                built("runner/junit", "powercut-junit"),
                built("engine/api", "powercut-api"),
                platform,
                Project.testClasses().toString());
    }

    private static String built(String module, String artifact) throws IOException {
        Path target = Project.root().resolve(module).resolve("target");
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(target, artifact + "-*[0-9].jar")) {
            return jars.iterator().next().toString();
        }
    }

    /** {@code CLASS COUNT}: ends with status 0 if exactly that many of its tests passed. */
    static final class Launch {
        private Launch() {}

        public static void main(String[] args) {
            SummaryGeneratingListener results = new SummaryGeneratingListener();
            LauncherFactory.create()
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(DiscoverySelectors.selectClass(args[0]))
                                    .build(),
                            results);
            results.getSummary().getFailures().forEach(failure -> System.err.println(failure.getException()));
            System.exit(results.getSummary().getTestsSucceededCount() == Long.parseLong(args[1]) ? 0 : 1);
        }
    }
}
