package dev.powercut.runner.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.process.RunningCommand;
import dev.powercut.runner.process.UserCommand;
import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Shell commands under the real supervisor, in a directory of their own. */
final class Traced implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static String python;

    final LiveFiles files = new LiveFiles(new FileSystemModel(path -> path.endsWith("-scratch")));
    final Path directory;
    final Protection protection;
    final Tracer tracer;

    Traced(Path temporary, TraceOptions options) throws IOException {
        Path workspace = Files.createTempDirectory(temporary, "it's here").toRealPath();
        directory = Files.createDirectory(workspace.resolve("db"));
        protection = new Protection(List.of("*.permitted"), List.of(workspace));
        tracer = new Tracer(protection, protection.rulesIn(directory, List.of(), false), options);
    }

    /** The command for one of the scripts beside these tests, and its arguments. */
    static String python(String script) {
        if (python == null) {
            Programs.assumeRuns("python3 -c 'import ctypes, os; os.splice'");
            // What is on the PATH may be a wrapper that starts dozens of processes.
            python = Run.of(new ProcessBuilder("python3", "-c", "import sys; print(sys.executable)"))
                    .out()
                    .strip();
        }
        return python + " -S -B \"$SCRIPTS\"/" + script;
    }

    UserCommand command(String script) {
        return UserCommand.of(script, directory)
                .with("SCRIPTS", Project.testClasses().resolve("record").toString())
                .with("ELSEWHERE", directory.getParent().getParent().toString());
    }

    UserCommand.Outcome attempt(String script) {
        tracer.recordInto(files);
        return command(script).runOn(tracer.machine(), TIMEOUT);
    }

    /** Returns once it has printed something. */
    RunningCommand start(String script) {
        tracer.recordInto(files);
        CompletableFuture<byte[]> printed = new CompletableFuture<>();
        RunningCommand command = command(script).startOn(tracer.machine(), printed::complete, errors -> {});
        printed.join();
        return command;
    }

    /** One life, which must succeed and pass the check. */
    Traced run(String script) throws IOException {
        CommandResult result = attempt(script).result();
        assumeTrue(result.status() != 77, "the kernel lacks what this needs: " + script);
        assertThat(result.succeeded()).as(result.toString()).isTrue();
        tracer.check();
        return this;
    }

    List<String> calls() {
        return files.model().calls().stream()
                .map(FileCall::describe)
                .map(call -> call.replace("\"", ""))
                .toList();
    }

    @Override
    public void close() {
        tracer.close();
    }
}
