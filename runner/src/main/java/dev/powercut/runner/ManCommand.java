package dev.powercut.runner;

import dev.powercut.runner.cli.Command;
import dev.powercut.runner.cli.ExitStatus;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the help of every command as one man page. picocli's own generator would need Asciidoctor in the build. */
final class ManCommand extends Command {
    private final StringBuilder page = new StringBuilder();

    ManCommand() {
        super("man", "Prints the help of every command as a man page. To read it, pipe it into: man -l -");
    }

    @Override
    protected int run() {
        CommandLine tree = Main.tree();
        String name = tree.getCommandName();
        request(".TH POWERCUT 1 \"\" \""
                + String.join(" ", tree.getCommandSpec().version()) + "\"");
        request(".ad l\n.nh\n.SH NAME");
        request(escaped(name) + " \\- tests whether acknowledged data survives a crash");
        request(".SH SYNOPSIS");
        request(escaped(name + " [COMMAND] [OPTIONS]"));
        add(tree, "DESCRIPTION");
        output().print(page.toString());
        return ExitStatus.PASSED;
    }

    private void add(CommandLine command, String heading) {
        CommandSpec spec = command.getCommandSpec();
        request(".SH " + escaped(heading));
        paragraphs(spec.usageMessage().description());
        for (ArgSpec argument : spec.args()) {
            String label = argument.arity().max() == 0 ? "" : "\\fI" + escaped(argument.paramLabel()) + "\\fR";
            request(".TP");
            request(
                    argument instanceof OptionSpec option
                            ? "\\fB" + escaped(String.join(", ", option.names())) + "\\fR " + label
                            : label + "...");
            request(escaped(String.join(" ", argument.description())));
        }
        paragraphs(spec.usageMessage().footer());
        for (CommandLine below : command.getSubcommands().values()) {
            add(below, below.getCommandSpec().qualifiedName());
        }
    }

    /** An indented line is an example or a row of a table, and keeps its layout. */
    private void paragraphs(String[] lines) {
        request(".PP");
        for (String line : lines) {
            request(line.isEmpty() ? ".sp" : line.startsWith(" ") ? ".nf\n" + escaped(line) + "\n.fi" : escaped(line));
        }
    }

    private void request(String line) {
        page.append(line).append('\n');
    }

    /** roff would take a dot at the start for a request, and print other dashes and quotes than a shell needs. */
    private static String escaped(String text) {
        return "\\&"
                + text.replace("\\", "\\e")
                        .replace("-", "\\-")
                        .replace("'", "\\(aq")
                        .replace("\"", "\\(dq");
    }
}
