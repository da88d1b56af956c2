package dev.powercut.runner;

import dev.powercut.runner.chaos.ChaosCommand;
import dev.powercut.runner.cli.Cli;
import dev.powercut.runner.cli.Command;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.report.ReportCommand;
import dev.powercut.runner.runfile.RunCommand;
import dev.powercut.runner.torture.TortureCommand;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;

/** Picks the command by the first word, so that a call pays only for the command that it names. */
public final class Main {
    private static final List<String> NAMES = List.of("run", "report", "completion", "man");

    private Main() {}

    public static void main(String[] args) {
        System.exit(run(args));
    }

    private static int run(String[] args) {
        String first = args.length == 0 ? "" : args[0];
        String[] rest = Arrays.copyOfRange(args, Math.min(1, args.length), args.length);
        if (first.equals("torture")) {
            return TortureCommand.run(rest);
        }
        return NAMES.contains(first) ? Cli.execute(named(first), rest) : Cli.execute(new ChaosCommand(), args);
    }

    /** Every command, under the name that we were started by. */
    static CommandLine tree() {
        CommandLine tree = new CommandLine(new ChaosCommand().toSpec().name(ShellCommand.word()));
        tree.addSubcommand("torture", TortureCommand.spec());
        NAMES.forEach(name -> tree.addSubcommand(name, named(name).toSpec()));
        return tree;
    }

    private static Command named(String name) {
        return switch (name) {
            case "run" -> new RunCommand();
            case "report" -> new ReportCommand();
            case "completion" -> new CompletionCommand();
            default -> new ManCommand();
        };
    }
}
