package dev.powercut.runner.torture;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.runner.campaign.CampaignCommand;
import dev.powercut.runner.cli.Cli;
import dev.powercut.runner.cli.Command;
import dev.powercut.runner.cluster.ClusterCommand;
import dev.powercut.runner.powercut.PowercutCommand;
import dev.powercut.runner.program.ProgramCommand;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** {@code torture}. It builds only the subcommand that was named, since each costs start-up time. */
public final class TortureCommand {
    public static final List<String> NAMES = List.of(
            "program", "powercut", "cluster", "kill", "bitflip", "flakey", "fill", "verify", "corrupt", "inspect");

    private TortureCommand() {}

    /** Takes the words after {@code torture}, and returns the exit status. */
    public static int run(String... words) {
        String name = words.length == 0 ? "" : words[0];
        if (NAMES.contains(name)) {
            return Cli.execute(subcommand(name), Arrays.copyOfRange(words, 1, words.length));
        }
        if (name.equals("-h") || name.equals("--help")) {
            return Cli.execute(spec(), name);
        }
        return Cli.wrongCall("torture takes one of " + String.join(", ", NAMES) + "; see torture -h");
    }

    /** Returns the command with all its subcommands, for help and for shell completion. */
    public static CommandSpec spec() {
        CommandSpec spec = CommandSpec.create().name("torture");
        spec.usageMessage()
                .description(
                        "Tests whether a program, an engine or a server keeps what it acknowledged, on real files.");
        spec.addOption(Cli.helpOption());
        for (String name : NAMES) {
            spec.addSubcommand(name, subcommand(name).toSpec().name(name));
        }
        return spec;
    }

    /** Takes one of the words that may follow {@code torture}. */
    public static Command subcommand(String name) {
        return switch (name) {
            case "fill" -> new FillCommand();
            case "verify" -> new VerifyCommand();
            case "corrupt" -> new CorruptCommand();
            case "inspect" -> new InspectCommand();
            case "kill", "bitflip", "flakey" -> CampaignCommand.named(name);
            case "powercut" -> new PowercutCommand();
            case "cluster" -> new ClusterCommand();
            case "program" -> new ProgramCommand();
            default ->
                throw new CannotRunException("torture takes one of " + String.join(", ", NAMES) + "; see torture -h");
        };
    }
}
