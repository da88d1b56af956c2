package dev.powercut.runner.program;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.Transcript;
import dev.powercut.reports.Texts;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.crash.HangBudget;
import dev.powercut.runner.record.Tracer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One run of a program's commands under the recorder, which writes its {@link Transcript}. */
final class RecordedRun {
    private static final int NOT_FOUND = 127;

    final Transcript transcript;
    private final Program program;
    private final LiveFiles files;
    private final Tracer tracer;
    private final Session session;
    private final Duration timeout;
    private final Set<String> notes;

    /** What is noticed on the way goes to {@code notes}. */
    RecordedRun(LiveFiles files, Tracer tracer, Session session, Duration timeout, Set<String> notes) {
        this.files = files;
        this.tracer = tracer;
        this.session = session;
        this.timeout = timeout;
        this.notes = notes;
        program = session.program;
        transcript = new Transcript(files);
    }

    /** Runs a command as the next step, or as several. Returns whether it succeeded. An empty one is left out. */
    boolean step(String name, String command) throws IOException {
        int before = transcript.finished();
        boolean succeeded;
        if (session instanceof MethodSession methods) {
            int point = files.point();
            List<String> names = new ArrayList<>();
            succeeded = checked(name, timeout, () -> methods.call(command, before + 1, names::add, timeout))
                    .succeeded();
            transcript.adoptMarks(point, command, names);
        } else {
            transcript.begin(command);
            succeeded = command.isEmpty() || runListening(name, command);
        }
        if (!succeeded) {
            if (transcript.names().size() > transcript.finished()) {
                transcript.fail();
            }
            return false;
        } else if (transcript.finished() > before) {
            transcript.endAcknowledging();
        } else if (transcript.names().size() > before) {
            transcript.finish();
        }
        observeServer();
        return true;
    }

    private boolean runListening(String name, String command) throws IOException {
        AckLines acks = program.ack() == null
                ? null
                : new AckLines(program.ack(), line -> transcript.acknowledge("up to the line \"" + line + "\""));
        tracer.onOutput(bytes -> {
            if (program.check() != null) {
                transcript.print(bytes);
            }
            if (acks != null) {
                acks.add(bytes);
            }
        });
        boolean succeeded = checked(name, timeout, () -> session.run(name, command, timeout))
                .succeeded();
        tracer.onOutput(bytes -> {});
        if (acks != null) {
            acks.end();
        }
        return succeeded;
    }

    /** A server may hold in memory what it has acknowledged, so it is asked while it runs. */
    void observeServer() throws IOException {
        if (program.form() == Program.Form.CLIENTS) {
            transcript.live().put(transcript.finished(), observe());
        }
    }

    /** After a first power loss, nothing says what a check should find. */
    CommandResult observe() throws IOException {
        byte[] printed = transcript.stageAt(0).work() > 0 ? null : transcript.outputBefore(files.point());
        Duration longest = HangBudget.longest(timeout);
        return checked(program.observer(), longest, () -> session.observe(printed, longest));
    }

    /** A server's stop is recorded too. */
    void end() throws IOException {
        if (program.form() != Program.Form.SHELL) {
            tracer.recordInto(files);
            if (!session.leave(true, timeout)) {
                notes.add("the server did not stop on SIGTERM within " + timeout.toSeconds() + " s, and was killed");
            }
            tracer.check();
        }
    }

    private interface Call {
        CommandResult make() throws IOException;
    }

    /** Throws {@link CannotRunException} if the command fails, unless a call was made to fail before. */
    private CommandResult checked(String name, Duration limit, Call call) throws IOException {
        EmptyInput input = session.view.input();
        input.reset();
        tracer.recordInto(files);
        CommandResult result = call.make();
        tracer.pause();
        boolean ended = result.end() == CommandResult.End.EXITED || result.end() == CommandResult.End.THREW;
        if (!result.succeeded() && !(ended && transcript.hasAFault())) {
            throw new CannotRunException(
                    ProgramText.failure(name, likelyReason(result), result, limit, input.wasRead()));
        } else if (result.succeeded() && !session.left.isEmpty()) {
            throw new CannotRunException(Texts.plain(name + " left " + session.left.get(0)
                    + " running, which could still change the directory, so there is no verdict."
                    + " It was killed: have the step wait for it"));
        } else if (program.form() == Program.Form.SHELL) {
            tracer.check();
        }
        if (input.wasRead()) {
            notes.add(ProgramText.readsItsInput(name));
        }
        return result;
    }

    private String likelyReason(CommandResult failed) {
        if (transcript.hasAFault()) {
            return " after a call was made to fail";
        } else if (!failed.other().isEmpty()) {
            return " with no crash";
        }
        // An interpreter that misses its script has a status of its own.
        boolean missesAFile = failed.status() == NOT_FOUND
                || failed.errors().stream().anyMatch(line -> line.contains("No such file"));
        return missesAFile ? " (it runs in a new directory; yours is $POWERCUT_CWD)" : "";
    }
}
