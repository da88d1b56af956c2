package dev.powercut.runner.cli;

import static dev.powercut.oracle.CannotRunException.refuseIf;
import static dev.powercut.oracle.CannotRunException.requireWithin;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;

/** One declared option or parameter. Its value can be asked for once the command runs. */
public final class Option<T> {
    private final Options options;
    private final String name;
    private final @Nullable T standard;
    private final ArgSpec spec;
    private long least = Long.MIN_VALUE;
    private long most = Long.MAX_VALUE;
    private boolean required;
    private OutputRule.@Nullable Use use;

    Option(Options options, String name, @Nullable T standard, ArgSpec spec) {
        this.options = options;
        this.name = name;
        this.standard = standard;
        this.spec = spec;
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

    Option<T> usedAs(OutputRule.Use use) {
        this.use = use;
        return this;
    }

    public String name() {
        return name;
    }

    public boolean isGiven() {
        return options.parsed().matchedArgs().contains(spec);
    }

    /** The given value, or else the default. */
    public @Nullable T orNull() {
        return isGiven() ? spec.getValue() : standard;
    }

    /** For an option that is given, required, or has a default. */
    public T get() {
        return Objects.requireNonNull(orNull(), name);
    }

    /** As the user gave it, for a command that repeats the run; empty if it was not given. */
    public List<String> asGiven() {
        List<String> words = new ArrayList<>();
        if (isGiven() && spec.arity().max() == 0) {
            return List.of(name);
        }
        for (String value : spec.originalStringValues()) {
            words.addAll(List.of(name, value));
        }
        return words;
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
            }
        }
    }
}
