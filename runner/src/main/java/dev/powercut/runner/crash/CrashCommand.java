package dev.powercut.runner.crash;

import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.run.PowercutResults;
import dev.powercut.reports.run.RunIdentity;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.runner.report.SeedCommand;
import dev.powercut.runner.report.SeedFeed;
import dev.powercut.worker.load.ClassPath;
import java.io.IOException;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What the commands that record and explore share: their options, their seeds, and the second look at a finding. */
public abstract class CrashCommand extends SeedCommand<PowercutResult> {
    private final PowercutResults results = new PowercutResults();
    private final CrashFlags flags = new CrashFlags(options);

    /** Tests one seed, and tells {@code progress} now and then how far it is. */
    protected interface SeedTester {
        PowercutResult run(long seed, Consumer<String> progress) throws IOException;
    }

    protected CrashCommand(String name, String seedDescription, String description) {
        super(name, seedDescription, description);
        options.goOnAtTheTop();
    }

    /** For {@code --open} and {@code --confirm}. It calls {@link #takeSecondLook}, and returns the exit status. */
    protected abstract int judgeKeptFinding() throws IOException;

    @Override
    protected final int run() throws IOException {
        return flags.isSecondLook(seeds, reports) ? judgeKeptFinding() : super.run();
    }

    protected final int takeSecondLook(String subject, SecondLook.KeptJudge judge) throws IOException {
        return flags.takeSecondLook(new SecondLook(subject, judge, output()), crashOptions());
    }

    @Override
    public final PowercutResults results() {
        return results;
    }

    @Override
    public final RunPlan plan() {
        return seeds.plan("1", 0);
    }

    protected final CrashOptions crashOptions() {
        return flags.get(
                Stream.concat(name().stream(), options.decisive().stream()).toList());
    }

    protected final RunSubject subject(String title, ClassPath classPath) {
        return new RunSubject(RunIdentity.Kind.POWERCUT, title, crashOptions().command(), classPath);
    }

    protected static void runEach(SeedFeed<PowercutResult> feed, SeedTester tester) throws IOException {
        boolean goOn = true;
        for (Iterator<Long> seeds = feed.seeds(); goOn && seeds.hasNext(); ) {
            PowercutResult result = tester.run(seeds.next(), feed::progress);
            goOn = feed.add(result, PowercutResults.text(result));
        }
    }
}
