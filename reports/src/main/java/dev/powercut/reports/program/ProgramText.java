package dev.powercut.reports.program;

import static dev.powercut.reports.Texts.count;
import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.StepsSoFar;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.Scope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What is said of a program besides its findings: its name, what its verdict covers, and how a command ended. */
public final class ProgramText {
    private static final int LONGEST_COMMAND = 60;

    private ProgramText() {}

    /** A program is called after its first step. */
    public static String title(Program program) {
        int more = program.steps().size() - 1;
        return more < 0
                ? "the program"
                : "`" + brief(program.steps().get(0)) + "`" + (more == 0 ? "" : " and " + count(more, "more step"));
    }

    public static String brief(String command) {
        String line = Texts.plain(command).strip().replaceAll(" +", " ");
        return line.codePointCount(0, line.length()) <= LONGEST_COMMAND
                ? line
                : line.substring(0, line.offsetByCodePoints(0, LONGEST_COMMAND - 3)) + "...";
    }

    public static String after(int step) {
        return step == 0 ? "before step 1" : "after step " + step;
    }

    /** In a recording that may begin after a first power loss. */
    public static String after(int step, StepsSoFar stage) {
        return stage.work() > 0 && step >= stage.work() ? "after the work that followed the recovery" : after(step);
    }

    static String when(StepsSoFar stage) {
        if (stage.work() > 0 && (stage.finished() < stage.work() || stage.finished() < stage.begun())) {
            return stage.begun() < stage.work()
                    ? "during the recovery from an earlier one"
                    : "during the work that followed a recovery";
        }
        return stage.begun() > stage.finished() ? "during step " + stage.begun() : after(stage.finished(), stage);
    }

    /** Such as {@code step 1 ends with status 1}. If another than {@code who} has failed, it is named instead. */
    public static String ending(String who, CommandResult result, Duration timeout) {
        return (result.other().isEmpty() ? who : result.other()) + " "
                + switch (result.end()) {
                    case EXITED -> "ends with status " + result.status();
                    case THREW -> "throws";
                    case HUNG ->
                        (result.other().equals(CommandResult.SERVER) ? "is not ready" : "does not end") + " within "
                                + timeout.toSeconds() + " s";
                    case FLOODED -> "prints more than " + (CommandResult.MOST_OUTPUT >> 20) + " MiB";
                };
    }

    /**
     * What a command said, on both streams. Where that is too much, the lines go that it says on an {@code intact} copy
     * too, and then those in the middle: the reason tends to come first, or last.
     */
    public static List<String> lastWords(CommandResult result, List<CommandResult> intact, int most) {
        Set<String> usual = new HashSet<>();
        intact.forEach(each -> {
            usual.addAll(linesOf(each));
            usual.addAll(each.errors());
        });
        List<String> words = new ArrayList<>();
        for (List<String> stream : List.of(linesOf(result), result.errors())) {
            List<String> unusual =
                    stream.stream().filter(line -> !usual.contains(line)).toList();
            List<String> lines = stream.size() <= most || unusual.isEmpty() ? stream : unusual;
            if (lines.size() > most) {
                words.addAll(lines.subList(0, most / 2));
                words.add("...");
                lines = lines.subList(lines.size() - (most + 1) / 2, lines.size());
            }
            words.addAll(lines);
        }
        return words.stream().map(line -> Texts.shortened(line, 300)).toList();
    }

    private static List<String> linesOf(CommandResult result) {
        return RawNames.text(result.output())
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    /** One line for a command that failed with no crash, with what the user can do about it. */
    public static String failure(
            String who, String where, CommandResult result, Duration timeout, boolean readItsInput) {
        String remedy = switch (result.end()) {
            case EXITED -> readItsInput ? " (it reads its standard input, which is empty)" : "";
            case THREW -> "";
            case HUNG -> " (see --timeout)";
            case FLOODED -> " (pipe it into cksum, or send it to /dev/null)";
        };
        List<String> words = lastWords(result, List.of(), 3);
        return Texts.plain(ending(who, result, timeout) + where + remedy + ", so there is no verdict"
                + (words.isEmpty() ? "" : ": " + String.join(" | ", words)));
    }

    /** The same where it does not end the run. */
    public static String failure(String who, CommandResult result, Duration timeout) {
        List<String> words = lastWords(result, List.of(), 3);
        return Texts.plain(ending(who, result, timeout) + (words.isEmpty() ? "" : ": " + String.join(" | ", words)));
    }

    /** The first difference between two outputs, in one line. */
    public static String firstDifference(CommandResult one, CommandResult other) {
        OutputDifference difference = OutputDifference.between(one.output(), other.output());
        return Stream.of(difference.missing(), difference.extra())
                .map(lines -> lines.isEmpty() ? "nothing" : "\"" + brief(RawNames.text(lines.get(0))) + "\"")
                .collect(joining(" and then ", "", " in line " + difference.firstLine()));
    }

    /** For the steps whose acknowledgements left the output as it was. */
    public static String unseen(List<String> steps, Program program) {
        return count(steps.size(), "acknowledgement") + " that changed nothing that " + program.observer() + " prints"
                + (program.ack() == null ? "" : " (does the program flush each line?)") + ": "
                + steps.stream().limit(5).collect(joining("; ")) + (steps.size() > 5 ? "; and more" : "");
    }

    public static String leftRunning(String who, String process) {
        return who + " left " + process + " running, which was killed before the next state";
    }

    public static String readsItsInput(String who) {
        return who + " reads its standard input, which is empty";
    }

    /** {@code constant} says that the intact copies all look alike. */
    public static void addScope(Scope scope, Program program, boolean constant) {
        String promise = "each step is all or nothing"
                + (program.promise() == Promise.DURABLE ? ", and durable once it ends" : "");
        scope.tested()
                .add(
                        0,
                        switch (program.judged()) {
                            case BY_FILES -> promise + ", for each file by itself";
                            case BY_OUTPUT -> promise + ", by what " + program.observer() + " prints";
                            case BY_CHECK -> "--check ends with status 0, given what the steps had printed";
                        });
        if (program.observe() != null && program.check() != null) {
            scope.tested().add(1, "--check ends with status 0, given what the steps had printed");
        }
        if (program.judged() != Program.Judged.BY_OUTPUT) {
            scope.untested()
                    .add(
                            0,
                            (program.judged() == Program.Judged.BY_FILES ? "whether files agree with each other, " : "")
                                    + "work after a recovery, and a second power loss (--observe)");
        }
        if (program.judged() == Program.Judged.BY_CHECK) {
            scope.untested()
                    .add(0, "that a finished step is durable, unless it prints so and --check holds it to that");
        }
        if (program.promise() == Promise.ATOMIC) {
            scope.untested().add(0, "that a finished step is durable (--promise durable)");
        }
        if (constant) {
            scope.notes()
                    .add((program.judged() == Program.Judged.BY_FILES
                                    ? "every file is"
                                    : program.observer() + " prints")
                            + " the same at every step, so a lost step cannot show");
        }
    }
}
