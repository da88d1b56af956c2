package dev.powercut.runner.program;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.IntactOutputs;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.Transcript;
import dev.powercut.reports.Texts;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.crash.Appetite;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.crash.HangBudget;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.record.Tracer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the observer on directories in which nothing is lost, to learn what is legal. No verdict rests on that command
 * unless it succeeds on them, and gives the same each time.
 */
final class IntactCopies {
    /** A directory with no crash, and what the command gives there. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Control(DirectoryImage image, byte @Nullable [] printed, CommandResult result, String when) {}

    private final List<Control> controls = new ArrayList<>();

    /** What a kill at an acknowledgement has shown to be wrong already. The search must find it too. */
    private final Set<String> known = new LinkedHashSet<>();

    private final Program program;
    private final CrashOptions options;
    private final Duration timeout;
    private final CommandObserver observer;
    private final Workplace workplace;
    private final StepRecorder recorder;

    /** Meanwhile, each observation that succeeds becomes a control. */
    private boolean isFirstBaseline;

    IntactCopies(ProgramOptions given, CommandObserver observer, Workplace workplace, StepRecorder recorder) {
        program = given.program();
        options = given.crash();
        timeout = HangBudget.longest(options.timeout());
        this.observer = observer;
        this.workplace = workplace;
        this.recorder = recorder;
    }

    Set<String> knownToBeWrong() {
        return known;
    }

    /** Adds the legal outputs of the steps that {@code earlier} lacks. */
    IntactOutputs extend(IntactOutputs earlier, Transcript transcript) throws IOException {
        List<CommandResult> results = new ArrayList<>(earlier.afterStep());
        Map<Integer, CommandResult> early = new TreeMap<>(earlier.early());
        for (int step = results.size(); step <= transcript.finished(); step++) {
            String when = ProgramText.after(step, transcript.stageAt(0));
            CommandResult result = transcript.live().get(step);
            if (transcript.endsMidway(step)) {
                result = observeKilled(transcript, transcript.endOf(step), when).orElse(results.get(step - 1));
            } else if (result == null) {
                result = requireSuccess(observeAt(transcript, transcript.endOf(step), when))
                        .result();
            }
            results.add(result);
            Integer acknowledged = transcript.lastAcknowledgements().get(step);
            CommandResult killed = acknowledged == null
                    ? result
                    : observeKilled(transcript, acknowledged, when).orElse(result);
            if (!killed.printsAs(result)) {
                early.put(step, killed);
                observer.notes()
                        .add(
                                "step " + step
                                        + " was acknowledged before it was written, so the legal outputs may lag behind the steps");
                if (program.promise() == Promise.DURABLE) {
                    known.add("step " + step + " was acknowledged before it was written");
                }
            }
        }
        return new IntactOutputs(results, early, earlier.works());
    }

    /** A failure there is the program's, since a kill is a crash. */
    private Optional<CommandResult> observeKilled(Transcript transcript, int point, String when) throws IOException {
        CommandResult result = observeAt(transcript, point, when).result();
        if (!result.succeeded()) {
            known.add(ProgramText.ending(program.observer(), result, timeout) + " on a kill " + when);
        }
        return Optional.of(result).filter(CommandResult::succeeded);
    }

    private Control observeAt(Transcript transcript, int point, String when) throws IOException {
        boolean checks = transcript.stageAt(0).work() == 0;
        return observe(transcript.model().intactAt(point), checks ? transcript.outputBefore(point) : null, when);
    }

    private Control observe(DirectoryImage image, byte @Nullable [] printed, String when) throws IOException {
        StateRunner runner = observer.first();
        runner.buildAfresh(image);
        Control control = new Control(image, printed, runner.observe(printed, timeout), when);
        runner.leave();
        if (control.result.succeeded() && runner.readItsInput()) {
            observer.notes().add(ProgramText.readsItsInput(program.observer()));
        }
        if (control.result.succeeded() && isFirstBaseline) {
            controls.add(control);
        }
        return control;
    }

    private Control requireSuccess(Control control) throws IOException {
        if (!control.result.succeeded()) {
            throw new CannotRunException(ProgramText.failure(
                    program.observer(),
                    " with no crash, " + control.when,
                    control.result,
                    timeout,
                    observer.first().readItsInput()));
        }
        return control;
    }

    /** The legal outputs of the first recording, whose copies become the controls. */
    IntactOutputs first(Transcript transcript) throws IOException {
        isFirstBaseline = true;
        Appetite appetite = new Appetite(List.of(observer.first().machine()));
        CommandResult atStart;
        try (appetite) {
            atStart = requireSuccess(observeAt(transcript, 0, ProgramText.after(0)))
                    .result();
        }
        observer.growTo(runnersThatFit(transcript, appetite));
        IntactOutputs intact = extend(new IntactOutputs(List.of(atStart), Map.of(), Map.of()), transcript);
        if (program.form() == Program.Form.CLIENTS && program.observe() != null) {
            requireLikeARunningServer(transcript, intact.afterStep());
        }
        isFirstBaseline = false;
        if (program.form() == Program.Form.METHODS && intact.areConstant()) {
            requireNoCache(transcript, atStart);
        }
        requireSoundWithoutCrash();
        requireNoDataOutside(controls.get(controls.size() - 1));
        return intact;
    }

    /** A server that has stopped tidily may have lost steps, which is a finding. But it must not just print otherwise. */
    private void requireLikeARunningServer(Transcript transcript, List<CommandResult> live) throws IOException {
        requireAlike(requireNonNull(transcript.live().get(0)), live.get(0), ProgramText.after(0));
        String when = "after a tidy stop of the server";
        CommandResult restarted = requireSuccess(observe(
                        transcript.model().intactAt(transcript.model().calls().size()), null, when))
                .result();
        if (live.stream().noneMatch(restarted::printsAs)) {
            requireAlike(live.get(live.size() - 1), restarted, "before and " + when);
        }
    }

    /** A warm worker that answers from static fields would pass any state. */
    private void requireNoCache(Transcript transcript, CommandResult constant) throws IOException {
        for (int step = 1; step <= transcript.finished(); step++) {
            observer.first().refresh();
            CommandResult fresh =
                    observeAt(transcript, transcript.endOf(step), "").result();
            CannotRunException.refuseIf(
                    fresh.succeeded() && !fresh.printsAs(constant),
                    program.observer()
                            + " answers from what an earlier call has left in its JVM, so there is no verdict: have it close what it opens");
        }
    }

    private void requireAlike(CommandResult one, CommandResult other, String when) {
        if (!isAlike(one, other)) {
            throw new CannotRunException(Texts.plain(program.observer()
                    + " prints two different things for the same directory, " + when + ", so there is no verdict: "
                    + ProgramText.firstDifference(one, other) + " (leave out times, and sort listings)"));
        }
    }

    /** Whatever the steps wrote elsewhere is no data only if the command can do without it. */
    private void requireNoDataOutside(Control last) throws IOException {
        Set<String> written = Set.copyOf(recorder.writtenOutside());
        if (written.isEmpty() || doesWithout(written, last)) {
            return;
        }
        for (String path : recorder.writtenOutside()) {
            if (!doesWithout(Set.of(path), last)) {
                written = Set.of(path);
                break;
            }
        }
        throw Tracer.dataOutside(
                Protection.list(written) + " is written by a step, and " + program.observer() + " depends on it");
    }

    private boolean doesWithout(Set<String> files, Control control) throws IOException {
        observer.first().build(control.image);
        CommandResult result = observer.first().observeWithout(files, control.printed, timeout);
        return result.succeeded() && isAlike(control.result, result);
    }

    private int runnersThatFit(Transcript clean, Appetite appetite) {
        long bytes = IntStream.rangeClosed(0, clean.finished())
                .mapToLong(step -> clean.intactAfter(step).bytes())
                .max()
                .orElseThrow();
        int wanted = program.form() == Program.Form.METHODS ? options.jobs() : appetite.sideBySide(options, bytes);
        return Math.min(wanted, workplace.statesThatFit(bytes));
    }

    /**
     * Runs the command on the intact copies again, in the way in which crash states are opened: an output that holds the
     * minute, or a service that has gone down, is no finding. If it minds running beside itself, only one runner stays.
     */
    void requireSoundWithoutCrash() throws IOException {
        while (true) {
            try {
                observer.atEachRunner(this::requireRepeatable);
                return;
            } catch (CannotRunException e) {
                if (!observer.retreat()) {
                    throw e;
                }
            }
        }
    }

    /** Each runner starts with another copy, so that a command which sees a neighbour's directory gives itself away. */
    private void requireRepeatable(StateRunner runner, int number) throws IOException {
        int turns = Math.min(controls.size(), (2 * controls.size() + observer.runners() - 1) / observer.runners());
        for (int turn = 0; turn < turns; turn++) {
            Control control = controls.get(
                    (number + turn * (turns < controls.size() ? observer.runners() : 1)) % controls.size());
            runner.build(control.image);
            CommandResult again = runner.observe(control.printed, timeout);
            if (!again.succeeded()) {
                throw new CannotRunException(ProgramText.failure(
                        program.observer(), " on a second intact copy, " + control.when, again, timeout, false));
            }
            requireAlike(control.result, again, control.when);
        }
    }

    /** A check may print what it likes. */
    boolean isAlike(CommandResult one, CommandResult other) {
        return program.judged() == Program.Judged.BY_CHECK || one.printsAs(other);
    }
}
