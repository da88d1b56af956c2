package dev.powercut.runner.program;

import dev.powercut.engine.server.Server;
import dev.powercut.oracle.program.Program;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.engines.StartingState;
import dev.powercut.runner.server.ServerCommand;
import dev.powercut.worker.load.ClassPath;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a run of {@code torture program} needs besides its seeds.
 *
 * @param prepare one of the program's own commands, whose work is the last part of the starting state
 * @param test the class and the method, if its commands are methods; that class is on {@code classPath}
 */
public record ProgramOptions(
        StartingState start,
        Program program,
        CrashOptions crash,
        @Nullable ServerCommand server,
        @Nullable String prepare,
        String test,
        ClassPath classPath) {
    public ProgramOptions(StartingState start, Program program, CrashOptions crash) {
        this(start, program, crash, null, null, "", ClassPath.EMPTY);
    }

    /** A server rebuilds some files at each start. */
    List<String> scratch() {
        return Stream.concat(crash.scratch().stream(), server == null ? Stream.empty() : Server.SCRATCH.stream())
                .toList();
    }

    /** The options that observe a kept finding. */
    List<String> observingWords() {
        List<String> words = new ArrayList<>();
        if (server != null) {
            words.addAll(List.of("--server", server.command()));
            words.addAll(server.ready() == null ? List.of() : List.of("--ready", server.ready()));
        } else if (!test.isEmpty()) {
            words.addAll(List.of("--test", test, "--class-path", classPath.toString()));
        }
        words.addAll(program.judgeWords());
        return words;
    }
}
