package dev.powercut.oracle.program;

import static dev.powercut.oracle.CannotRunException.refuseIf;
import static java.util.Objects.requireNonNullElse;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks of {@code torture program}. What makes no sense throws {@link CannotRunException}.
 *
 * @param steps the commands to record
 * @param then the work that follows a recovery; null for the next step
 * @param ack finds the lines of a command's output that each end a step
 */
public record Program(
        List<String> steps,
        @Nullable String observe,
        @Nullable String check,
        Promise promise,
        @Nullable String then,
        @Nullable Pattern ack,
        Form form) {
    /** The work that does nothing. It cannot be the name of a method. */
    public static final String NO_WORK = "true";

    /** What its commands are. */
    public enum Form {
        SHELL,
        /** Shell commands beside a server, which outlasts them. */
        CLIENTS,
        /** The names of a test class's methods. */
        METHODS
    }

    /** What decides whether a state is right. A check may go with {@link #BY_OUTPUT} too. */
    public enum Judged {
        BY_FILES(""),
        BY_OUTPUT("--observe"),
        BY_CHECK("--check");

        private final String option;

        Judged(String option) {
            this.option = option;
        }

        public String option() {
            return option;
        }
    }

    public Program {
        steps = List.copyOf(steps);
        refuseIf(then != null && observe == null, "--then needs --observe, which shows whether its work has lasted");
        refuseIf(steps.stream().anyMatch(String::isBlank), "--step is empty");
        refuseIf(observe != null && observe.isBlank(), "--observe is empty");
        refuseIf(check != null && check.isBlank(), "--check is empty");
        refuseIf(
                observe == null && check != null && promise != Promise.DURABLE,
                "--promise atomic has no meaning with --check, which alone decides what is right");
        refuseIf(
                observe == null && check != null && ack != null,
                "--ack has no meaning with --check alone, which finds the lines in $POWERCUT_OUTPUT");
        refuseIf(
                form != Form.SHELL && observe == null && check == null,
                form == Form.CLIENTS
                        ? "--server needs --observe or --check, to ask the server what it has"
                        : "--test needs --observe");
    }

    public static Program of(List<String> steps, @Nullable String observe, @Nullable String check, String promiseName) {
        refuseIf(
                !promiseName.matches("(?i)durable|atomic"),
                "a program's --promise is durable or atomic, not '" + promiseName + "'");
        return new Program(
                steps, observe, check, Promise.named(promiseName.toLowerCase(Locale.ROOT)), null, null, Form.SHELL);
    }

    public Program withThen(@Nullable String work) {
        return new Program(steps, observe, check, promise, work, ack, form);
    }

    public Program withAck(@Nullable String regex) {
        try {
            return new Program(
                    steps, observe, check, promise, then, regex == null ? null : Pattern.compile(regex), form);
        } catch (PatternSyntaxException e) {
            throw new CannotRunException("--ack " + regex + " is not a regular expression: " + e.getDescription(), e);
        }
    }

    public Program as(Form other) {
        return new Program(steps, observe, check, promise, then, ack, other);
    }

    public Judged judged() {
        return observe != null ? Judged.BY_OUTPUT : check != null ? Judged.BY_CHECK : Judged.BY_FILES;
    }

    /** That of {@code --observe}, or else of {@code --check}; empty if each file is judged by itself. */
    public String command() {
        return observe != null ? observe : requireNonNullElse(check, "");
    }

    /** What that command is called in a message. */
    public String observer() {
        return form == Form.METHODS ? observe + "()" : judged().option;
    }

    /** Whether one command can be many steps. */
    public boolean acknowledges() {
        return ack != null || form == Form.METHODS;
    }

    /** The options that say how a state is judged, with their commands. */
    public List<String> judgeWords() {
        List<String> words = new ArrayList<>(observe == null ? List.of() : List.of("--observe", observe));
        words.addAll(check == null ? List.of() : List.of("--check", check));
        return words;
    }
}
