package dev.powercut.runner.program;

import dev.powercut.oracle.program.Program;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.engines.StartingState;

/** All that a run of {@code torture program} needs besides its seeds. */
record ProgramOptions(StartingState start, Program program, CrashOptions crash) {}
