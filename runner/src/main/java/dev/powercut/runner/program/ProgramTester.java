package dev.powercut.runner.program;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.record.ScratchGlobs;
import dev.powercut.runner.record.Tracer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Power cuts on one program, a seed at a time. Whenever there can be no verdict, it throws {@link CannotRunException}.
 */
public final class ProgramTester implements AutoCloseable {
    private final ProgramOptions options;
    private final Workplace workplace;
    private final StepRecorder recorder;
    private boolean prepared;

    public ProgramTester(ProgramOptions options) {

        this.options = options;
        ScratchGlobs scratch = new ScratchGlobs();
        options.crash().scratch().forEach(scratch::add);
        workplace = new Workplace(options.crash());
        recorder = new StepRecorder(
                options.program(), workplace, scratch, options.crash().timeout());
    }

    /** Tells {@code progress} now and then how far it is. */
    public PowercutResult run(long seed, Consumer<String> progress) {
        try {
            if (!prepared) {
                Tracer.require();
                workplace.prepare(options.start(), options.crash().timeout());
                prepared = true;
            }
            return new ProgramSeed(options, workplace, recorder, seed, progress).judge();
        } catch (IOException | UncheckedIOException e) {
            throw new CannotRunException("cannot record or build a state: " + Texts.explain(e), e);
        } catch (OutOfMemoryError e) {
            throw new CannotRunException(
                    "the recording does not fit in memory: have the steps write less, or raise java -Xmx", e);
        }
    }

    Path temporary() {
        return workplace.temporary();
    }

    @Override
    public void close() {
        workplace.close();
    }
}
