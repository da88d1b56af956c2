package dev.powercut.oracle.program;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Promise;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks of {@code torture program}. What makes no sense throws {@link CannotRunException}.
 *
 * @param command that of {@code --observe} or {@code --check}; empty if each file is judged by itself
 * @param then the work that follows a recovery; null for the next step
 */
public record Program(
        List<String> steps,
        Judged judged,
        String command,
        Promise promise,
        @Nullable String then) {
    /** What decides whether a state is right. */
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
        refuseIf(
                then != null && judged != Judged.BY_OUTPUT,
                "--then needs --observe, which shows whether its work has lasted");
        refuseIf(steps.stream().anyMatch(String::isBlank), "--step is empty");
        refuseIf(judged != Judged.BY_FILES && command.isBlank(), judged.option + " is empty");

        refuseIf(
                judged == Judged.BY_CHECK && promise != Promise.DURABLE,
                "--promise atomic has no meaning with --check, which alone decides what is right");
    }

    public static Program of(List<String> steps, @Nullable String observe, @Nullable String check, String promiseName) {
        refuseIf(
                !promiseName.matches("(?i)durable|atomic"),
                "a program's --promise is durable or atomic, not '" + promiseName + "'");
        Promise promise = Promise.named(promiseName.toLowerCase(Locale.ROOT));
        refuseIf(observe != null && check != null, "give --observe or --check, not both");
        if (observe != null) {
            return new Program(steps, Judged.BY_OUTPUT, observe, promise, null);
        }
        return check != null
                ? new Program(steps, Judged.BY_CHECK, check, promise, null)
                : new Program(steps, Judged.BY_FILES, "", promise, null);
    }

    /** The option that says how a state is judged, with its command. */
    public List<String> judgeWords() {
        return judged == Judged.BY_FILES ? List.of() : List.of(judged.option, command);
    }

    public Program withThen(@Nullable String work) {
        return new Program(steps, judged, command, promise, work);
    }
}
