package dev.powercut.runner.runfile;

import static dev.powercut.oracle.CannotRunException.refuseIf;
import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import dev.powercut.runner.cli.Command;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.OutputRule.Use;
import dev.powercut.runner.cli.Relaunch;
import dev.powercut.runner.plan.SeedOptions;
import dev.powercut.runner.plan.Shard;
import dev.powercut.runner.report.NamedRuns;
import dev.powercut.runner.report.ReportFiles;
import dev.powercut.runner.runfile.RunFile.KeyValue;
import dev.powercut.runner.runfile.RunFile.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code run [NAME...]}: checks the whole file, and then does its runs. */
public final class RunCommand extends Command {
    private final Option<List<String>> names =
            options.parameters("NAME", String.class, "The runs to do. Default: all.");
    private final Option<Path> path =
            options.path("--file", "FILE", Use.INPUT, Path.of("powercut.toml"), "The file of runs.");
    private final SeedOptions seeds =
            new SeedOptions(options, "Only this seed. It and the options below overrule the file, for each run.");
    private final ReportFiles reports;

    /** Null until it is read, which is once, since it may be a pipe. */
    private final @Nullable RunFile read;

    public RunCommand() {
        this(null);
    }

    private RunCommand(@Nullable RunFile read) {
        super(
                "run",
                "Does the runs of powercut.toml, with one verdict and one set of reports. Such a file looks like this:",
                "",
                "  [save-config]",
                "  command = \"torture program\"",
                "  setup = \"echo old > config\"",
                "  step = ['\"$POWERCUT_CWD\"/save new']",
                "",
                "Each table is a run, and its keys are the long options of its command. Keys above the first table hold"
                        + " for every run that has such an option. Paths start at the file's directory.",
                "");
        this.read = read;
        jsonOption();
        reports = new ReportFiles(options);
        footer("Exit status: 0 all passed, 1 a run failed, 2 a mistake in the file or a run with no verdict.");
    }

    @Override
    protected int run() throws IOException {
        if (read != null) {
            return runAll(read);
        }
        Relaunch.endWithParent();
        Path directory = requireNonNull(path.get().toAbsolutePath().getParent(), "the root is no file");
        if (Files.isRegularFile(path.get()) && !Files.isSameFile(directory, Path.of("."))) {
            return Relaunch.in(
                    directory.toRealPath(),
                    Stream.concat(Stream.of("run"), givenWords(true).stream()).toList());
        }
        return withOwnKeys(RunFile.read(path.get())).call();
    }

    /** This call once more, with what the top of the file says of the reports. */
    private RunCommand withOwnKeys(RunFile file) {
        List<String> words = givenWords(false);
        RunCommand whole = parsed(file, words);
        for (KeyValue key : file.shared()) {
            Option<?> own = option("--" + key.name()).orElse(null);
            if (own != null && !own.isGiven() && TableCall.OF_THE_WHOLE_FILE.contains(key.name())) {
                try {
                    words.addAll(0, key.asWords(own));
                    whole = parsed(file, words);
                } catch (CannotRunException e) {
                    throw file.mistake(key.line(), Texts.explain(e));
                }
            }
        }
        return whole;
    }

    private static RunCommand parsed(RunFile file, List<String> words) {
        RunCommand command = new RunCommand(file);
        command.parse(words);
        Shard.parse(command.seeds.shard.get());
        return command;
    }

    /** With {@code absolute} paths, they mean the same in any directory. */
    private List<String> givenWords(boolean absolute) {
        List<String> words = new ArrayList<>();
        for (Option<?> option : options.given()) {
            if (absolute
                    && option.get() instanceof Path file
                    && !file.toString().equals("-")) {
                words.addAll(option.asWords(List.of(file.toAbsolutePath().toString())));
            } else if (option != names) {
                words.addAll(option.asGiven());
            }
        }
        words.add("--");
        words.addAll(names.get());
        return words;
    }

    private int runAll(RunFile file) {
        List<String> known = file.tables().stream().map(Table::name).toList();
        for (String name : names.get()) {
            refuseIf(
                    !known.contains(name),
                    file.path() + " has no run " + name + "; it has " + String.join(", ", known));
        }
        List<String> again = new ArrayList<>(List.of("run"));
        List<KeyValue> given = new ArrayList<>();
        for (Option<?> option : options.given()) {
            String key = option.name().replaceFirst("^--", "");
            if (option != names && !TableCall.OF_THE_WHOLE_FILE.contains(key)) {
                again.addAll(option.asGiven());
                if (option != path) {
                    given.add(new KeyValue(key, 0, option.texts(), false));
                }
            }
        }
        again.addAll(names.get());

        List<TableCall> calls = file.tables().stream()
                .map(table -> new TableCall(file, table, given))
                .toList();
        for (KeyValue key : file.shared()) {
            if (calls.stream().noneMatch(call -> call.takes(key))) {
                throw file.mistake(key.line(), "no run has an option " + key.name());
            }
        }
        NamedRuns runs = new NamedRuns(Shard.parse(seeds.shard.get()));
        for (int i = 0; i < calls.size(); i++) {
            String name = known.get(i);
            calls.get(i).parse(command -> {
                checkFilesWith(command);
                runs.add(name, command, names.get().isEmpty() || names.get().contains(name));
            });
        }
        return runs.run(again, reports, output());
    }
}
