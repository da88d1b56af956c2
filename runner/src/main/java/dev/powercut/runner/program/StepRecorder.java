package dev.powercut.runner.program;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.crash.SameCalls;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.PathGlobs;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.StepsSoFar;
import dev.powercut.oracle.program.Transcript;
import dev.powercut.reports.Texts;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.process.UserCommand;
import dev.powercut.runner.record.TraceOptions;
import dev.powercut.runner.record.Tracer;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a program's steps under the recorder, each time from the starting state. */
final class StepRecorder {
    private static final int NOT_FOUND = 127;

    /** A recording that begins in a crash state, with the work that followed its recovery. */
    record Recovery(Transcript transcript, @Nullable String work) {}

    private interface Commands<R> {
        R run(Transcript transcript, LiveFiles files, Tracer tracer) throws IOException;
    }

    private final Program program;
    private final Workplace workplace;
    private final PathGlobs scratch;
    private final Duration timeout;
    private final EmptyInput input;
    private final Set<String> notes = new LinkedHashSet<>();

    private final Set<String> writtenOutside = new LinkedHashSet<>();

    /** Of each call of the last recording, if it asked for them. */
    private List<List<String>> stacks = List.of();

    StepRecorder(Program program, Workplace workplace, PathGlobs scratch, Duration timeout) {
        this.program = program;
        this.workplace = workplace;
        this.scratch = scratch;
        this.timeout = timeout;
        input = new EmptyInput(workplace.temporary().resolve("input"));
    }

    /** The files outside the directory that any recording has written and left. */
    Set<String> writtenOutside() {
        return writtenOutside;
    }

    /** What was noticed in all recordings so far. */
    Set<String> notes() {
        return notes;
    }

    /**
     * Throws {@link CannotRunException} if a step fails, unless a call was made to fail before. Then the step is run
     * once more, and the recording ends if that fails too.
     */
    Transcript record(List<String> steps, TraceOptions trace) throws IOException {
        return attempt(null, trace, (transcript, files, tracer) -> {
            for (String step : steps) {
                boolean finished = run(step, transcript, files, tracer);
                if (!finished && !run(step, transcript, files, tracer)) {
                    break;
                }
            }
            return transcript;
        });
    }

    /** Records the observer on a crash state, and then the work that {@code workAfter} names for its result, if any. */
    Recovery recordRecovery(DirectoryImage state, StepsSoFar stage, Function<CommandResult, @Nullable String> workAfter)
            throws IOException {
        return attempt(state, TraceOptions.PLAIN, (transcript, files, tracer) -> {
            transcript.recoverFrom(stage);
            String work = workAfter.apply(
                    runChecked(program.judged().option(), program.command(), transcript, files, tracer));
            if (work != null) {
                transcript.begin();
                runChecked("the work after it", work, transcript, files, tracer);
                transcript.finish();
            }
            return new Recovery(transcript, work);
        });
    }

    /** Runs the steps once more, to learn where each call of {@code first} was made. If they fail now, none is known. */
    Map<Integer, List<String>> stacksOf(List<String> steps, Recording first) throws IOException {
        FileSystemModel again;
        try {
            again = record(steps, TraceOptions.PLAIN.withStacks()).model();
        } catch (CannotRunException e) {
            return Map.of();
        }

        Map<Integer, List<String>> byCall = new HashMap<>();
        SameCalls.of(first, new Recording(again, List.of(), null))
                .forEach((call, same) -> byCall.put(call, stacks.get(same)));
        return byCall;
    }

    /** With no {@code state}, from the starting state. */
    private <R> R attempt(@Nullable DirectoryImage state, TraceOptions trace, Commands<R> commands) throws IOException {
        LiveFiles files = new LiveFiles(new FileSystemModel(state == null ? workplace.start() : state, scratch));
        Transcript transcript = new Transcript(files);
        if (state == null) {
            workplace.copyStartToRecorded();
        } else {
            state.writeTo(workplace.recorded());
        }
        try (Tracer tracer = workplace.newTracer(trace)) {
            if (program.judged() == Program.Judged.BY_CHECK) {
                tracer.onOutput(transcript::print);
            }
            R made = commands.run(transcript, files, tracer);
            stacks = trace.hasStacks()
                    ? files.model().calls().stream().map(tracer::stackOf).toList()
                    : List.of();
            writtenOutside.addAll(tracer.writtenOutside());
            return made;
        } finally {
            FileTrees.delete(workplace.recorded());
        }
    }

    /** Returns whether the step succeeded. An empty one is left out. */
    private boolean run(String step, Transcript transcript, LiveFiles files, Tracer tracer) throws IOException {
        String name = "step " + (transcript.finished() + 1);
        transcript.begin();
        boolean succeeded = step.isEmpty()
                || runChecked(name, step, transcript, files, tracer).succeeded();
        if (succeeded) {
            transcript.finish();
        } else {
            transcript.fail();
        }
        return succeeded;
    }

    private CommandResult runChecked(String name, String step, Transcript transcript, LiveFiles files, Tracer tracer)
            throws IOException {
        tracer.recordInto(files);
        input.reset();
        UserCommand.Outcome outcome = workplace
                .protection()
                .run(name, UserCommand.of(step, workplace.recorded()).reading(input.path()), tracer.machine(), timeout);
        CommandResult result = outcome.result();
        tracer.pause();
        if (!result.succeeded() && !(result.end() == CommandResult.End.EXITED && transcript.hasAFault())) {
            throw new CannotRunException(
                    ProgramText.failure(name, likelyReason(result, transcript), result, timeout, input.wasRead()));
        }
        List<String> left = outcome.left();
        if (result.succeeded() && !left.isEmpty()) {
            throw new CannotRunException(Texts.plain(name + " left " + left.get(0)
                    + " running, which could still change the directory, so there is no verdict."
                    + " It was killed: have the step wait for it"));
        }
        tracer.check();

        if (input.wasRead()) {
            notes.add(ProgramText.readsItsInput(name));
        }
        return result;
    }

    private static String likelyReason(CommandResult failed, Transcript transcript) {
        if (transcript.hasAFault()) {
            return " after a call was made to fail";
        }
        return failed.status() == NOT_FOUND ? " (it runs in a new directory; yours is $POWERCUT_CWD)" : "";
    }
}
