package dev.powercut.runner.program;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.PathGlobs;
import dev.powercut.oracle.program.Program;
import dev.powercut.reports.Texts;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.crash.Harness;
import dev.powercut.runner.crash.KeptFinding;
import dev.powercut.runner.crash.Trial;
import dev.powercut.runner.crash.Workplace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A program's steps for the pipeline. */
final class ProgramHarness implements Harness {
    private final ProgramOptions options;
    private final Workplace workplace;
    private final StepRecorder recorder;
    private boolean prepared;

    ProgramHarness(ProgramOptions options) {
        this.options = options;
        PathGlobs scratch = new PathGlobs("--scratch", List.of());
        options.crash().scratch().forEach(scratch::add);
        workplace = new Workplace(options.crash(), options.start());
        recorder = new StepRecorder(
                options.program(), workplace, scratch, options.crash().timeout());
    }

    @Override
    public String title() {
        return ProgramText.title(options.program());
    }

    @Override
    public Workplace workplace() {
        return workplace;
    }

    @Override
    public Trial<?, ?> begin(Trial.Context context) throws IOException {
        if (!prepared) {
            workplace.prepare(options.crash().timeout());
            prepared = true;
        }
        return options.program().judged() == Program.Judged.BY_FILES
                ? new FileTrial(options, context, workplace, recorder)
                : new CommandTrial(options, context, workplace, recorder);
    }

    @Override
    public Optional<String> brokenIn(KeptFinding kept) throws IOException {
        return new ReopenedFinding(kept, options).broken();
    }

    @Override
    public void requireSoundStart(KeptFinding kept, Path start) throws IOException {
        Optional<String> broken = new ReopenedFinding(kept.withData(start), options).brokenAtStart();
        if (broken.isPresent()) {
            throw new CannotRunException(
                    Texts.plain("the program fails on an intact copy too, so there is no verdict: " + broken.get()));
        }
    }

    @Override
    public void close() {
        workplace.close();
    }
}
