package dev.powercut.runner.cli;

import static dev.powercut.oracle.CannotRunException.refuseIf;
import static dev.powercut.oracle.CannotRunException.requireWithin;

import dev.powercut.oracle.CannotRunException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;

/**
 * One declared option or parameter. Its value can be asked for once the call is parsed. Its long name is also its key
 * in {@code powercut.toml}, and the name of its element in a JUnit annotation.
 */
public final class Option<T> {
    private final ArgSpec spec;
    private final String name;
    private final @Nullable T standard;
    private long least = Long.MIN_VALUE;
    private long most = Long.MAX_VALUE;
    private boolean required;
    private boolean incidental;
    private OutputRule.@Nullable Use use;

    Option(ArgSpec spec, String name, @Nullable T standard) {
        this.spec = spec;
        this.name = name;
        this.standard = standard;
    }

    /** For a number. */
    public Option<T> atLeast(long least) {
        this.least = least;
        return this;
    }

    public Option<T> between(long least, long most) {
        this.most = most;
        return atLeast(least);
    }

    public Option<T> required() {
        required = true;
        return this;
    }

    /** It changes no seed's result, so the command that repeats a seed leaves it out. An output's place never does. */
    public Option<T> incidental() {
        incidental = true;
        return this;
    }

    Option<T> usedAs(OutputRule.Use use) {
        this.use = use;
        incidental = use == OutputRule.Use.OUTPUT || use == OutputRule.Use.OUTPUT_DIRECTORY;
        return this;
    }

    ArgSpec spec() {
        return spec;
    }

    boolean isIncidental() {
        return incidental;
    }

    public String name() {
        return name;
    }

    public boolean isGiven() {
        return spec.command().commandLine().getParseResult().matchedArgs().contains(spec);
    }

    /** The given value, or else the default. */
    public @Nullable T orNull() {
        return isGiven() ? spec.getValue() : standard;
    }

    /** For an option that is given, required, or has a default. */
    public T get() {
        return Objects.requireNonNull(orNull(), name);
    }

    /** For an option whose default depends on the run. */
    public T orElse(T other) {
        return Objects.requireNonNullElse(orNull(), other);
    }

    /** As the user gave it, for a command that repeats the run; empty if it was not given. */
    public List<String> asGiven() {
        return isGiven() ? asWords(texts()) : List.of();
    }

    /** Its values as they were written; {@code true} for a flag that is given. */
    public List<String> texts() {
        return !isGiven() ? List.of() : isFlag() ? List.of("true") : spec.originalStringValues();
    }

    /** The words that give it these values: one after the other if it is repeatable, else joined into its list. */
    public List<String> asWords(List<String> values) {
        if (isFlag()) {
            refuseIf(!values.equals(List.of("true")) && !values.equals(List.of("false")), name + " is true or false");
            return values.contains("true") ? List.of(name) : List.of();
        }
        List<String> words = new ArrayList<>();
        for (String value : spec.isMultiValue() || values.size() < 2 ? values : List.of(joined(values))) {
            // A word of its own that starts with a dash would be taken for an option.
            words.addAll(value.startsWith("-") ? List.of(name + "=" + value) : List.of(name, value));
        }
        return words;
    }

    private String joined(List<String> values) {
        return switch (spec.paramLabel()) {
            case "LIST" -> String.join(",", values);
            case "PATH" -> String.join(File.pathSeparator, values);
            default -> throw new CannotRunException(name + " takes one value, not a list");
        };
    }

    public boolean isFlag() {
        return spec.arity().max() == 0;
    }

    /** Refuses a call that gives this option and one of the others. */
    public void refuseWith(Option<?>... others) {
        for (Option<?> other : others) {
            refuseIf(isGiven() && other.isGiven(), other.name + " does not go with " + name);
        }
    }

    void check(OutputRule rule) {
        Object value = orNull();
        refuseIf(required && !isGiven(), name + " is required");
        // An unset shell variable must not pick the default, or the working directory.
        boolean mayBeEmpty = use == null && "".equals(standard);
        refuseIf(!mayBeEmpty && spec.originalStringValues().contains(""), name + " must not be empty");
        if (value instanceof Number number) {
            requireWithin(name, number.longValue(), least, most);
        }
        if (use != null && value != null) {
            for (Object path : value instanceof List<?> several ? several : List.of(value)) {
                rule.add(use, name, (Path) path);
                if (use == OutputRule.Use.INPUT) {
                    Privacy.noteInput((Path) path);
                }
            }
        }
    }
}
