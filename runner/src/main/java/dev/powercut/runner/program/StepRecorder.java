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
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.record.TraceOptions;
import dev.powercut.runner.record.Tracer;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a program's steps under the recorder, each time from the starting state. */
final class StepRecorder implements AutoCloseable {
    private interface Commands {
        void runIn(RecordedRun run) throws IOException;
    }

    /** A machine that records. One with a worker stays for the next recording, which then needs no new JVM. */
    private record Rig(TraceOptions options, Tracer tracer, Session session) {}

    private final Sessions sessions;
    private final Program program;
    private final Workplace workplace;
    private final PathGlobs scratch;
    private @Nullable Rig rig;
    private final Set<String> notes = new LinkedHashSet<>();

    private final Set<String> writtenOutside = new LinkedHashSet<>();

    /** Of each call of the last recording, if it asked for them. */
    private List<List<String>> stacks = List.of();

    StepRecorder(Sessions sessions, Workplace workplace, PathGlobs scratch) {
        this.sessions = sessions;
        this.program = sessions.options.program();
        this.workplace = workplace;
        this.scratch = scratch;
    }

    /** The files outside the directory that any recording has written and left. */
    Set<String> writtenOutside() {
        return writtenOutside;
    }

    List<String> scratchThatMatched() {
        return scratch.globsThatMatched();
    }

    /** What was noticed in all recordings so far. */
    Set<String> notes() {
        return notes;
    }

    /**
     * Throws {@link CannotRunException} if a step fails, unless a call was made to fail before. Then the step is run
     * once more, unless it was several, and the recording ends if that fails too.
     */
    Transcript record(List<String> steps, TraceOptions trace) throws IOException {
        return attempt(null, trace, run -> {
            run.observeServer();
            for (int i = 0; i < steps.size(); i++) {
                String name = program.form() == Program.Form.METHODS
                        ? steps.get(i) + "()"
                        : (program.ack() == null ? "step " : "--step ") + (i + 1);
                if (!run.step(name, steps.get(i)) && (program.acknowledges() || !run.step(name, steps.get(i)))) {
                    break;
                }
            }
        });
    }

    /** Records the observer on a crash state, and then the work that {@code workAfter} names for its result, if any. */
    Transcript recordRecovery(
            DirectoryImage state,
            Transcript earlier,
            StepsSoFar stage,
            Function<CommandResult, @Nullable String> workAfter)
            throws IOException {
        return attempt(state, rig == null || rig.options.holdSeed() == null ? TraceOptions.PLAIN : rig.options, run -> {
            run.transcript.recoverFrom(earlier, stage);
            String work = workAfter.apply(run.observe());
            if (work != null) {
                run.step("the work after it", work);
            }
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
    private Transcript attempt(@Nullable DirectoryImage state, TraceOptions trace, Commands commands)
            throws IOException {
        LiveFiles files = new LiveFiles(new FileSystemModel(state == null ? workplace.start() : state, scratch));
        if (state == null) {
            workplace.copyStartToRecorded();
        } else {
            state.writeTo(workplace.recorded());
        }
        boolean staysOpen = false;
        try {
            Rig open = rigFor(trace);
            RecordedRun run = new RecordedRun(
                    files, open.tracer, open.session, sessions.options.crash().timeout(), notes);
            commands.runIn(run);
            run.end();
            stacks = trace.hasStacks()
                    ? files.model().calls().stream().map(open.tracer::stackOf).toList()
                    : List.of();
            writtenOutside.addAll(open.tracer.writtenOutside());
            staysOpen = program.form() == Program.Form.METHODS;
            return run.transcript;
        } finally {
            if (!staysOpen) {
                close();
            }
            FileTrees.delete(workplace.recorded());
        }
    }

    private Rig rigFor(TraceOptions trace) {
        if (rig == null || !rig.options.equals(trace)) {
            close();
            Tracer tracer = workplace.newTracer(trace);
            View view = View.of(workplace.recorded(), workplace.temporary());
            rig = new Rig(
                    trace,
                    tracer,
                    sessions.open(view, tracer.machine(), workplace.protection(), workplace.temporary()));
        }
        return rig;
    }

    /** It may record again afterwards. */
    @Override
    public void close() {
        Rig open = rig;
        rig = null;
        if (open != null) {
            try (open.tracer) {
                open.session.close();
            }
        }
    }
}
