package dev.powercut.reports.program;

import static dev.powercut.oracle.image.RawNames.quote;
import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.crash.Mistake;
import dev.powercut.oracle.crash.Subject;
import dev.powercut.oracle.crash.Violation;
import dev.powercut.oracle.image.FileType;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.ProgramSubject;
import dev.powercut.oracle.program.ProgramViolation;
import dev.powercut.oracle.program.StepsSoFar;
import dev.powercut.reports.powercut.Narrator;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The words for a program's findings. */
public record ProgramNarrator<O>(Program program, Duration timeout) implements Narrator<O> {
    private static final int LINES_IN_A_SUMMARY = 5;
    private static final int LINES_KEPT = 20;

    @Override
    public String name(int step) {
        return "step " + step;
    }

    @Override
    public String describe(Subject<O> subject, int step) {
        return ProgramText.brief(program.steps().get(step - 1));
    }

    @Override
    public String printed(Subject<O> subject, int start) {
        return "\""
                + ProgramText.brief(((ProgramSubject<O>) subject).transcript().printedAt(start)) + "\"";
    }

    @Override
    public String summary(Violation violation) {
        if (violation instanceof ProgramViolation.WrongFile wrong) {
            return FileText.summary(wrong);
        } else if (violation instanceof ProgramViolation.WrongOutput wrong) {
            return wrongOutput(wrong);
        }
        ProgramViolation.CommandFailed failed = (ProgramViolation.CommandFailed) violation;
        String line = program.judged().option() + " " + ProgramText.ending(failed.actual(), timeout) + " on a crash "
                + ProgramText.when(failed.stage());
        return joined(line, ProgramText.lastWords(failed.actual(), LINES_IN_A_SUMMARY));
    }

    private String wrongOutput(ProgramViolation.WrongOutput wrong) {
        StepsSoFar stage = wrong.stage();
        IntFunction<OutputDifference> from = step -> OutputDifference.between(
                wrong.intact().get(step).output(), wrong.actual().output());
        String start = "on a crash " + ProgramText.when(stage) + ", --observe prints ";
        if (!wrong.actual().hasItsOutput()) {
            return start + "what it should not";
        } else if (wrong.verdict() == Verdict.LOST) {
            int old = IntStream.range(0, stage.finished())
                    .filter(step -> wrong.intact().get(step).printsAs(wrong.actual()))
                    .max()
                    .orElseThrow();
            return joined(
                    start + "what it did " + ProgramText.after(old),
                    from.apply(stage.finished()).shown());
        }
        int nearest = IntStream.rangeClosed(stage.oldestLegal(program.promise()), stage.begun())
                .boxed()
                .min(Comparator.comparingInt((Integer step) -> from.apply(step).size())
                        .thenComparing(Comparator.reverseOrder()))
                .orElseThrow();
        return joined(
                start + "what no intact copy had; the nearest is that " + ProgramText.after(nearest),
                from.apply(nearest).shown());
    }

    private static String joined(String first, List<String> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).collect(joining("\n"));
    }

    @Override
    public List<String> clues(Cause<O> cause) {
        FailingCrash<O> example = cause.example();
        if (example.violation() instanceof ProgramViolation.WrongFile file
                && file.actual().type() != FileType.DIRECTORY
                && cause.mistakes().get(0) instanceof Mistake.WrongAfter) {
            return List.of(
                    "to save a file, write it under another name in the same directory, fsync it, rename it, and fsync the directory");
        }
        return example.violation() instanceof ProgramViolation.WrongFile wrong
                ? FileText.difference(
                        wrong, example.probe().image(), ((ProgramSubject<O>) example.subject()).transcript())
                : List.of();
    }

    @Override
    public List<String> operations(FailingCrash<O> failing) {
        StepsSoFar stage = ((ProgramViolation) failing.violation()).stage();
        return IntStream.rangeClosed(1, stage.begun())
                .mapToObj(step -> name(step)
                        + (step > stage.finished() ? ", not finished: " : ": ")
                        + program.steps().get(step - 1))
                .toList();
    }

    @Override
    public String output(Violation violation) {
        CommandResult result = violation instanceof ProgramViolation.WrongOutput wrong
                ? wrong.actual()
                : violation instanceof ProgramViolation.CommandFailed failed ? failed.actual() : null;
        return result == null ? "" : String.join("\n", ProgramText.lastWords(result, LINES_KEPT));
    }

    @Override
    public String byHand(FailingCrash<O> failing) {
        if (failing.violation() instanceof ProgramViolation.WrongFile wrong) {
            return "Look at " + quote("data/" + wrong.path())
                    + ". The files in intact/ say what it was after each step.";
        }
        boolean checks = program.judged() == Program.Judged.BY_CHECK;
        return "cp -a data copy && cd copy && export POWERCUT_DIR=\"$PWD\""
                + (checks ? " POWERCUT_OUTPUT=\"$PWD/../output\"" : "") + "\n" + program.command() + "\n"
                + (checks
                        ? "# It should end with status 0."
                        : "# The files in ../intact/ have what it printed after each step.");
    }
}
