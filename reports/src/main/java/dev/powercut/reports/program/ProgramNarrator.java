package dev.powercut.reports.program;

import static dev.powercut.oracle.image.RawNames.quote;
import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.crash.Mistake;
import dev.powercut.oracle.image.FileType;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.ProgramSubject;
import dev.powercut.oracle.program.ProgramViolation;
import dev.powercut.oracle.program.StepsSoFar;
import dev.powercut.reports.powercut.Narrator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The words for a program's findings. */
public record ProgramNarrator<B>(Program program, Duration timeout)
        implements Narrator<ProgramSubject<B>, ProgramViolation> {
    private static final int LINES_IN_A_SUMMARY = 5;
    private static final int LINES_KEPT = 20;

    @Override
    public String noun() {
        return "the program";
    }

    @Override
    public String name(ProgramSubject<B> subject, int step) {
        int work = subject.transcript().stageAt(0).work();
        return work > 0 && step >= work ? "the work after the recovery" : "step " + step;
    }

    @Override
    public String describe(ProgramSubject<B> subject, int step) {
        String name = step > subject.steps().size() ? "" : subject.steps().get(step - 1);
        return name.isEmpty() ? "left out" : program.form() == Program.Form.METHODS ? name : ProgramText.brief(name);
    }

    @Override
    public String printed(ProgramSubject<B> subject, int start) {
        return "\"" + ProgramText.brief(subject.transcript().printedAt(start)) + "\"";
    }

    @Override
    public String summary(ProgramViolation violation) {
        if (violation instanceof ProgramViolation.WrongFile wrong) {
            return FileText.summary(wrong);
        } else if (violation instanceof ProgramViolation.WrongOutput wrong) {
            return wrongOutput(wrong);
        } else if (violation instanceof ProgramViolation.BothGone gone) {
            return "on a crash " + ProgramText.when(gone.stage()) + ", " + quote(gone.removed()) + " is gone, and "
                    + quote(gone.successor()) + ", which takes its place in step " + gone.step() + ", is not there yet";
        } else if (violation instanceof ProgramViolation.WrongAfterWork wrong) {
            return afterWork(wrong);
        }
        ProgramViolation.CommandFailed failed = (ProgramViolation.CommandFailed) violation;
        String line = ProgramText.ending(program.observer(), failed.actual(), timeout) + " on a crash "
                + ProgramText.when(failed.stage()) + (failed.isHang() ? " (see --timeout)" : "");
        return joined(line, ProgramText.lastWords(failed.actual(), failed.intact(), LINES_IN_A_SUMMARY));
    }

    private String afterWork(ProgramViolation.WrongAfterWork wrong) {
        CommandResult actual = wrong.actual();
        CommandResult expected = wrong.done().work().expected();
        String work = "`" + ProgramText.brief(wrong.done().work().command()) + "`";
        boolean isNothing = wrong.done().work().command().equals(Program.NO_WORK);
        boolean worked = wrong.done().observed() != null;
        String start =
                "on a crash " + ProgramText.when(wrong.stage()) + ", " + program.observer() + " is right at first, but "
                        + (!worked ? "then " : isNothing ? "a second time " : "after " + work + " ");
        return actual.succeeded()
                ? joined(
                        start + "it prints otherwise than "
                                + (program.form() == Program.Form.CLIENTS
                                        ? "it should, once the server has restarted"
                                        : "on an intact copy"),
                        actual.hasItsOutput()
                                ? OutputDifference.between(expected.output(), actual.output())
                                        .shown()
                                : List.of())
                : joined(
                        start
                                + ProgramText.ending(worked ? "it" : work, actual, timeout)
                                + (wrong.isHang() ? " (see --timeout)" : ""),
                        ProgramText.lastWords(actual, List.of(expected), LINES_IN_A_SUMMARY));
    }

    private String wrongOutput(ProgramViolation.WrongOutput wrong) {
        StepsSoFar stage = wrong.stage();
        IntFunction<OutputDifference> from = step -> OutputDifference.between(
                wrong.intact().get(step).output(), wrong.actual().output());
        String start = "on a crash " + ProgramText.when(stage) + ", " + program.observer() + " prints ";
        if (!wrong.actual().hasItsOutput()) {
            return start + "what it should not";
        } else if (wrong.verdict() == Verdict.LOST) {
            int old = IntStream.range(0, stage.finished())
                    .filter(step -> wrong.intact().get(step).printsAs(wrong.actual()))
                    .max()
                    .orElse(-1);
            return joined(
                    start
                            + (old < 0
                                    ? "less than was acknowledged, which the program wrote only later"
                                    : "what it did " + ProgramText.after(old, stage)),
                    from.apply(stage.finished()).shown());
        }
        int nearest = IntStream.rangeClosed(stage.oldestLegal(program.promise()), stage.begun())
                .boxed()
                .min(Comparator.comparingInt((Integer step) -> from.apply(step).size())
                        .thenComparing(Comparator.reverseOrder()))
                .orElseThrow();
        return joined(
                start + "what no intact copy had; the nearest is that " + ProgramText.after(nearest, stage),
                from.apply(nearest).shown());
    }

    private static String joined(String first, List<String> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).collect(joining("\n"));
    }

    @Override
    public List<String> clues(Cause<ProgramSubject<B>, ProgramViolation> cause) {
        FailingCrash<ProgramSubject<B>, ProgramViolation> example = cause.example();
        List<String> clues = new ArrayList<>();
        if (example.violation() instanceof ProgramViolation.WrongFile file) {
            clues.addAll(
                    file.actual().type() != FileType.DIRECTORY
                                    && cause.mistakes().get(0) instanceof Mistake.WrongAfter
                            ? List.of(
                                    "to save a file, write it under another name in the same directory, fsync it, rename it, and fsync the directory")
                            : FileText.difference(
                                    file,
                                    example.probe().image(),
                                    example.subject().transcript()));
        } else if (example.violation() instanceof ProgramViolation.BothGone) {
            clues.add("to replace a file by another, remove it only once the other and its directory have been synced");
        }
        List<String> steps = example.subject().steps();
        int last = example.violation().stage().begun();
        if (program.acknowledges() && last > 0) {
            clues.add(name(example.subject(), last) + " is " + describe(example.subject(), last));
        }
        if (program.ack() != null
                && example.violation().verdict() != Verdict.LOST
                && example.subject().transcript().isAcknowledgedWithTheNext(last)) {
            clues.add(
                    "the next acknowledgement came at the same moment: if the program holds its output back, have it flush each line");
        }
        if (steps.contains("")) {
            clues.add("the other steps are not needed for this: it was recorded again with only step "
                    + IntStream.range(0, steps.size())
                            .filter(i -> !steps.get(i).isEmpty())
                            .mapToObj(i -> Integer.toString(i + 1))
                            .collect(joining(", ")));
        }
        return clues;
    }

    @Override
    public List<String> operations(FailingCrash<ProgramSubject<B>, ProgramViolation> failing) {
        StepsSoFar stage = failing.violation().stage();
        return IntStream.rangeClosed(1, stage.begun())
                .filter(step -> !failing.subject().steps().get(step - 1).isEmpty())
                .mapToObj(step -> name(failing.subject(), step)
                        + (step > stage.finished() ? ", not finished: " : ": ")
                        + failing.subject().steps().get(step - 1))
                .toList();
    }

    @Override
    public String output(ProgramViolation violation) {
        CommandResult result = violation.result();
        return result == null ? "" : String.join("\n", ProgramText.lastWords(result, List.of(), LINES_KEPT));
    }

    @Override
    public String byHand(FailingCrash<ProgramSubject<B>, ProgramViolation> failing) {
        if (failing.violation() instanceof ProgramViolation.WrongFile wrong) {
            return "Look at " + quote("data/" + wrong.path())
                    + ". The files in intact/ say what it was after each step.";
        }
        if (failing.violation() instanceof ProgramViolation.BothGone gone) {
            return "Look for " + quote("data/" + gone.removed()) + " and " + quote("data/" + gone.successor()) + ".";
        } else if (program.form() != Program.Form.SHELL) {
            return (program.form() == Program.Form.CLIENTS
                            ? "Start the server on a copy of data, and run: " + program.command()
                            : "Call " + program.observer() + " on a copy of data.")
                    + "\nThe files in intact/ have what it gave after each step.";
        } else if (failing.violation() instanceof ProgramViolation.WrongAfterWork wrong) {
            return String.join(
                    "\n",
                    "cp -a data copy && cd copy && export POWERCUT_DIR=\"$PWD\"",
                    program.command(),
                    wrong.done().work().command(),
                    program.command(),
                    "# The last command should print what ../intact/then has.");
        }
        boolean checks = program.judged() == Program.Judged.BY_CHECK
                || (failing.violation() instanceof ProgramViolation.CommandFailed failed
                        && !failed.actual().other().isEmpty());
        return "cp -a data copy && cd copy && export POWERCUT_DIR=\"$PWD\""
                + (checks ? " POWERCUT_OUTPUT=\"$PWD/../output\"" : "") + "\n"
                + (checks ? program.check() : program.command()) + "\n"
                + (checks
                        ? "# It should end with status 0."
                        : "# The files in ../intact/ have what it printed after each step.");
    }
}
