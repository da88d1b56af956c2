package dev.powercut.runner.bench;

import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.process.UserCommand;
import dev.powercut.runner.process.Workspace;
import dev.powercut.runner.record.TraceOptions;
import dev.powercut.runner.record.Tracer;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The supervisor and the model, on {@code dd}. Where strace is installed, it is what they are compared with. */
final class RecordingSection implements Section {
    private static final double MICROSECONDS_A_CALL = 30;

    @Override
    public void run(Bench bench) throws Exception {
        boolean hasStrace =
                Run.of(new ProcessBuilder("sh", "-c", "command -v strace")).status() == 0;
        record(bench, "true");
        for (int[] size : new int[][] {{100, 200_000}, {4096, 50_000}, {65_536, 5_000}}) {
            String writes = writes(size[0], size[1]);
            // Twice the calls less once the calls leaves out start-up and compilation.
            Cost once = record(bench, writes);
            Cost each = record(bench, writes(size[0], 2 * size[1]))
                    .less(once)
                    .per(size[1])
                    .byCpu();
            String name = "CPU for a write of " + size[0] + " bytes";
            bench.row(
                    name,
                    each,
                    "not recorded",
                    inMemory(bench, writes).per(size[1]).byCpu(),
                    Goal.NONE);
            if (size[0] == 100) {
                bench.row(name, each, "30 µs", each.withWall(MICROSECONDS_A_CALL / 1e6), Goal.atMost(1));
            }
            if (hasStrace) {
                Cost traced = inMemory(
                        bench, "strace -f --seccomp-bpf -e trace=write -y -xx -s 1000000 -o /dev/null " + writes);
                bench.row(
                        name, each, "strace, to /dev/null", traced.per(size[1]).byCpu(), Goal.NONE);
                if (size[0] == 100) {
                    Cost whole = program(
                            bench,
                            List.of(),
                            "--setup",
                            "echo old > f",
                            "--step",
                            writes + " conv=fsync && mv x f && sync .",
                            "--states",
                            20);
                    bench.row("A whole run on 200,000 calls", whole, "strace alone", traced, Goal.atMost(1));
                }
            }
        }
    }

    static void runLarge(Bench bench) throws IOException {
        String large = "dd if=/dev/urandom of=tmp bs=64K count=32K conv=fsync status=none && mv tmp x && sync .";
        bench.row(
                "2 GiB in writes of 64 KiB, in a heap of 256 MiB",
                program(bench, List.of("-Xmx256m"), "--step", large, "--timeout", 600, "--states", 20),
                "not recorded",
                inMemory(bench, large),
                Goal.NONE);
        String overwrite = "echo new | dd of=x conv=notrunc,fsync status=none";
        bench.row(
                "A write into a sparse 8 GiB file",
                program(
                        bench,
                        List.of(),
                        "--setup",
                        "echo old > x; truncate -s 8G x",
                        "--step",
                        overwrite,
                        "--observe",
                        "head -1 x"),
                "into a small one",
                program(bench, List.of(), "--setup", "echo old > x", "--step", overwrite, "--observe", "head -1 x"),
                Goal.atMost(2));
    }

    private static String writes(int bytes, int count) {
        return "dd if=/dev/urandom of=x status=none bs=" + bytes + " count=" + count;
    }

    private static Cost record(Bench bench, String script) throws IOException {
        return bench.main(Recorder.class, script);
    }

    private static Cost program(Bench bench, List<String> jvm, Object... options) throws IOException {
        return bench.command(0, Project.java(), jvm, "-jar", Project.jar(), "torture", "program", List.of(options));
    }

    /** Where we record, too. */
    private static Cost inMemory(Bench bench, String script) throws IOException {
        return bench.command(0, "sh", "-ec", "cd $(mktemp -dp /dev/shm); " + script + "; rm -r \"$PWD\"");
    }

    /** Records a script into the model, and checks the recording. */
    static final class Recorder {
        private Recorder() {}

        public static void main(String[] script) throws IOException {
            try (Workspace place = Workspace.in(Path.of("/dev/shm"), "bench-")) {
                Protection protection = new Protection(List.of(), List.of(place.root()));
                Path directory = Files.createDirectory(place.resolve("db"));
                try (Tracer tracer = new Tracer(
                        protection,
                        protection.rulesIn(directory, List.of(), false),
                        TraceOptions.PLAIN.holdingCalls(1))) {
                    tracer.recordInto(new LiveFiles(new FileSystemModel(path -> false)));
                    UserCommand.of(script[0], directory).runOn(tracer.machine(), Duration.ofMinutes(10));
                    tracer.check();
                }
            }
        }
    }
}
