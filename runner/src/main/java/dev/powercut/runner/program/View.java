package dev.powercut.runner.program;

import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.program.Program;
import dev.powercut.runner.process.UserCommand;
import java.nio.file.Path;

/** The paths that a command is given: its directory, {@code $POWERCUT_OUTPUT} and its standard input. */
record View(Path directory, Path output, EmptyInput input) {
    /** The other two lie in {@code parent}. */
    static View of(Path directory, Path parent) {
        return new View(directory, parent.resolve("output"), new EmptyInput(parent.resolve("input")));
    }

    UserCommand command(String script, Program program) {
        UserCommand command = UserCommand.of(script, directory).reading(input.path());
        return program.check() != null ? command.with("POWERCUT_OUTPUT", RawNames.of(output)) : command;
    }
}
