package dev.powercut.runner.runfile;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.runner.chaos.ChaosCommand;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.report.SeedCommand;
import dev.powercut.runner.runfile.RunFile.KeyValue;
import dev.powercut.runner.runfile.RunFile.Table;
import dev.powercut.runner.torture.TortureCommand;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table as a call of its command. The key {@code reuse-workers} is the option {@code --reuse-workers}, so a new option needs nothing here. */
final class TableCall {
    /** There is one verdict and one set of reports. */
    static final List<String> OF_THE_WHOLE_FILE = List.of("json", "html", "junit-xml", "quiet", "shard");

    private static final String COMMAND = "command";
    private static final List<String> CHOOSE_SEEDS = List.of("seed", "seeds", "random", "duration", "rounds", "flips");
    private static final List<String> RUN_NO_SEEDS = List.of("open", "confirm", "replay");

    private final RunFile file;
    private final Table table;
    private final @Nullable KeyValue commandKey;
    private final SeedCommand<?> command;
    private final Map<String, KeyValue> keys = new LinkedHashMap<>();

    /** The table overrules the top of the file, and {@code given}, from the command line, overrules both. */
    TableCall(RunFile file, Table table, List<KeyValue> given) {
        this.file = file;
        this.table = table;
        this.commandKey = Stream.concat(table.keys().stream(), file.shared().stream())
                .filter(key -> key.name().equals(COMMAND))
                .findFirst()
                .orElse(null);
        this.command = commandOf(commandKey);
        for (KeyValue key : table.keys()) {
            if (OF_THE_WHOLE_FILE.contains(key.name())) {
                throw file.mistake(key.line(), key.name() + " is for all runs together: put it above the first table");
            } else if (!takes(key)) {
                throw file.mistake(key.line(), "[" + table.name() + "] " + lacking(key));
            }
        }
        overrule(file.shared().stream()
                .filter(key -> takes(key) && !OF_THE_WHOLE_FILE.contains(key.name()))
                .toList());
        overrule(table.keys());
        overrule(given);
        keys.remove(COMMAND);
        if (keys.containsKey("seed")) {
            keys.remove("run-seed"); // It has nothing to pick.
        }
    }

    boolean takes(KeyValue key) {
        return key.name().equals(COMMAND)
                || (command.option("--" + key.name()).isPresent() && !RUN_NO_SEEDS.contains(key.name()));
    }

    /** Parses the call, and hands it to {@code check}. Whatever either refuses is told with its line. */
    void parse(Consumer<SeedCommand<?>> check) {
        String complaint = complaintAbout(keys.values(), check);
        if (complaint == null) {
            return;
        }
        String inOwnWords = complaint;
        for (KeyValue key : keys.values()) {
            if (key.line() > 0) {
                inOwnWords = inOwnWords.replaceAll("--" + key.name() + "(?![\\w-])", key.name());
            }
        }
        throw file.mistake(lineOf(complaint, check), "[" + table.name() + "] " + inOwnWords);
    }

    /**
     * A complaint need not name an option, so this tries. It drops the keys that make no difference, and with them any
     * other mistake. Of the rest, one without which the call is right is to blame; if none is left, the table is.
     */
    private int lineOf(String complaint, Consumer<SeedCommand<?>> check) {
        List<KeyValue> needed = new ArrayList<>(keys.values());
        for (KeyValue key : keys.values()) {
            if (complaint.equals(complaintAbout(without(needed, key), check))) {
                needed.remove(key);
            }
        }
        List<KeyValue> wrong = needed.stream()
                .filter(key -> complaintAbout(without(needed, key), check) == null)
                .toList();
        return (wrong.isEmpty() ? needed : wrong)
                .stream()
                        .mapToInt(KeyValue::line)
                        .filter(line -> line > 0)
                        .max()
                        .orElse(table.line());
    }

    private static List<KeyValue> without(List<KeyValue> all, KeyValue one) {
        return all.stream().filter(key -> !key.equals(one)).toList();
    }

    private @Nullable String complaintAbout(Collection<KeyValue> given, Consumer<SeedCommand<?>> check) {
        SeedCommand<?> fresh = commandOf(commandKey);
        try {
            List<String> words = new ArrayList<>();
            given.forEach(key ->
                    words.addAll(key.asWords(fresh.option("--" + key.name()).orElseThrow())));
            fresh.parse(words);
            check.accept(fresh);
            return null;
        } catch (CannotRunException | InvalidPathException e) {
            return String.valueOf(e.getMessage());
        }
    }

    /** Seeds are chosen in one place: a later {@code duration} replaces an earlier {@code seeds}. */
    private void overrule(List<KeyValue> later) {
        if (later.stream().anyMatch(key -> CHOOSE_SEEDS.contains(key.name()))) {
            CHOOSE_SEEDS.forEach(keys::remove);
        }
        later.forEach(key -> keys.put(key.name(), key));
    }

    private String lacking(KeyValue key) {
        if (RUN_NO_SEEDS.contains(key.name())) {
            return "cannot have " + key.name() + ", which runs no seeds: use the command line";
        }
        String name = String.join(" ", command.name());
        return name.isEmpty()
                ? "has no command, so it is a chaos run, which has no option " + key.name()
                : name + " has no option " + key.name() + "; see " + ShellCommand.name() + " " + name + " -h";
    }

    private SeedCommand<?> commandOf(@Nullable KeyValue key) {
        if (key == null) {
            return new ChaosCommand();
        }
        String name = String.join(" ", key.values());
        Map<String, SeedCommand<?>> choices = new LinkedHashMap<>();
        for (String word : TortureCommand.NAMES) {
            if (TortureCommand.subcommand(word) instanceof SeedCommand<?> runsSeeds) {
                choices.put("torture " + word, runsSeeds);
            }
        }
        SeedCommand<?> named = choices.get(name);
        if (named == null) {
            String all = String.join(", ", choices.keySet());
            throw file.mistake(
                    key.line(), "command is one of " + all + ", or absent for a chaos run; not '" + name + "'");
        }
        return named;
    }
}
