package dev.powercut.runner.runfile;

import static dev.powercut.oracle.CannotRunException.refuseIf;
import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.UserText;
import dev.powercut.reports.Texts;
import dev.powercut.runner.cli.Option;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/**
 * A {@code powercut.toml} as it was written. What its keys mean is for the commands to say.
 *
 * @param shared the keys above the first table
 */
record RunFile(Path path, List<KeyValue> shared, List<Table> tables) {
    private static final int MOST_MIB = 1;

    /** One run. */
    record Table(String name, int line, List<KeyValue> keys) {}

    /**
     * A key with its values as text: one, those of an array, or {@code NAME=VALUE} for each entry of a table.
     *
     * @param line 0 for what the command line gave
     */
    record KeyValue(String name, int line, List<String> values, boolean isBoolean) {
        List<String> asWords(Option<?> option) {
            // Or `observe = true` would run the program of that name.
            refuseIf(isBoolean && !option.isFlag(), option.name() + " takes a value, not true or false");
            return option.asWords(values);
        }
    }

    static RunFile read(Path path) throws IOException {
        return parse(path, UserText.read(path, "file of runs", MOST_MIB));
    }

    static RunFile parse(Path path, String text) {
        RunFile file = new RunFile(path, new ArrayList<>(), new ArrayList<>());
        // With one kind of line break, a command of several lines is the same from any editor.
        List<String> lines = UserText.withoutByteOrderMark(text).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).contains("\uFFFD")) {
                throw file.mistake(i + 1, "this is not UTF-8; save the file in that encoding");
            }
        }
        TomlParseResult toml = Toml.parse(String.join("\n", lines));
        if (toml.hasErrors()) {
            TomlParseError first = toml.errors().get(0);
            throw file.mistake(first.position().line(), String.valueOf(first.getMessage()));
        }
        for (String name : toml.keySet()) {
            int line = lineOf(toml, name);
            if (!lines.get(line - 1).stripLeading().startsWith("[")) {
                file.shared.add(file.key(toml, name));
            } else if (toml.get(List.of(name)) instanceof TomlTable table && name.matches("\\w[\\w .-]*")) {
                List<KeyValue> keys =
                        table.keySet().stream().map(key -> file.key(table, key)).toList();
                file.tables.add(new Table(name, line, keys));
            } else {
                throw file.mistake(line, "a run starts with [NAME], of letters, digits, spaces, -, _ and dots");
            }
        }
        refuseIf(file.tables.isEmpty(), path + " has no run: each starts with a line [NAME]");
        return file;
    }

    CannotRunException mistake(int line, String reason) {
        return new CannotRunException(path + " line " + line + ": " + Texts.plain(reason));
    }

    private KeyValue key(TomlTable table, String name) {
        int line = lineOf(table, name);
        Object value = table.get(List.of(name));
        List<String> values = new ArrayList<>();
        if (value instanceof TomlArray array) {
            array.toList().forEach(element -> values.add(text(element, name, line)));
        } else if (value instanceof TomlTable settings) {
            // A setting's own name may have dots.
            for (List<String> entry : settings.keyPathSet()) {
                values.add(String.join(".", entry) + "=" + text(settings.get(entry), name, line));
            }
        } else {
            values.add(text(value, name, line));
        }
        return new KeyValue(name, line, values, value instanceof Boolean);
    }

    /** A fraction or a date would not come back as it was written. */
    private String text(@Nullable Object value, String name, int line) {
        if (value instanceof String || value instanceof Long || value instanceof Boolean) {
            return value.toString();
        }
        throw mistake(line, "a value of " + name + " is text in quotes, a whole number, true or false");
    }

    private static int lineOf(TomlTable table, String name) {
        return requireNonNull(table.inputPositionOf(List.of(name))).line();
    }
}
