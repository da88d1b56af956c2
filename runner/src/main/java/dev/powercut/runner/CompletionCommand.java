package dev.powercut.runner;

import dev.powercut.runner.cli.Command;
import dev.powercut.runner.cli.ExitStatus;
import dev.powercut.runner.cli.ShellCommand;
import picocli.AutoComplete;

/** A shell completes by a command's first word: the launcher's name, or that of a function that stands for the jar. */
final class CompletionCommand extends Command {
    CompletionCommand() {
        super(
                "completion",
                "Prints a completion script for bash and zsh. To use it:",
                "  source <(" + ShellCommand.word() + " completion)",
                "Without the launcher, first define a function of that name that runs the jar.");
    }

    @Override
    protected int run() {
        output().print(AutoComplete.bash(ShellCommand.word(), Main.tree()));
        return ExitStatus.PASSED;
    }
}
