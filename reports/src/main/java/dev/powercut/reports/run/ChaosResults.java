package dev.powercut.reports.run;

import dev.powercut.oracle.chaos.result.Failure;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.Configuration;
import dev.powercut.reports.chaos.ChaosJson;
import dev.powercut.reports.chaos.ChaosSummary;
import dev.powercut.reports.chaos.ChaosText;
import dev.powercut.reports.chaos.FailedCheck;
import dev.powercut.reports.chaos.SavedStory;
import dev.powercut.reports.html.ChaosFindings;
import dev.powercut.reports.html.Findings;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.xml.TestCase;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** The results of a chaos run. */
public final class ChaosResults implements Results<SeedResult> {
    private final ChaosSummary summary = new ChaosSummary();
    private final Set<String> builtInStores = new TreeSet<>();
    /** The faults that no configuration so far gives anything to act on. */
    private final Set<ChaosFault> idle = EnumSet.of(ChaosFault.LYING_FSYNC, ChaosFault.BIT_ROT);

    private final Map<Long, SavedStory> shrunkBySeed = new ConcurrentHashMap<>();

    public Collection<FailedCheck> failedChecks() {
        return summary.failedChecks();
    }

    /** The page then shows the short story. */
    public void explain(SavedStory shrunk) {
        shrunkBySeed.put(shrunk.explanation().seed(), shrunk);
    }

    @Override
    public JsonFields json(SeedResult result) {
        return ChaosJson.of(result);
    }

    @Override
    public SeedResult read(JsonFields line) {
        SeedResult result = ChaosJson.readResult(line);
        if (result.config() < 0 || result.config() >= Configuration.COUNT) {
            throw new IllegalArgumentException("\"config\" is out of range");
        }
        if (result.failure() == null && line.has("failure")) {
            throw new IllegalArgumentException("\"status\" contradicts \"failure\"");
        }
        return result;
    }

    @Override
    public long seedOf(SeedResult result) {
        return result.seed();
    }

    @Override
    public boolean passed(SeedResult result) {
        return result.failure() == null;
    }

    @Override
    public TestCase testCase(SeedResult result) {
        String suite = (result.config() < 10 ? "config 0" : "config ") + result.config() + " "
                + ChaosText.describe(new Configuration(result.config()));
        String name = "seed " + result.seed();
        Failure failure = result.failure();
        if (failure == null) {
            return TestCase.passed(suite, name);
        }
        String firstLine = failure.message().lines().findFirst().orElse("");
        return new TestCase(
                suite, name, TestCase.Outcome.FAILED, failure.check() + ": " + firstLine, ChaosText.verdict(result));
    }

    @Override
    public void add(SeedResult result) {
        summary.add(result);
        Configuration configuration = new Configuration(result.config());
        builtInStores.add(configuration.journalStore() ? "journal store" : "heap store");
        idle.removeIf(fault ->
                fault == ChaosFault.BIT_ROT ? configuration.checksumBlock() > 0 : configuration.volatileCache());
    }

    @Override
    public long seeds() {
        return summary.seeds();
    }

    @Override
    public long failed() {
        return summary.failed();
    }

    @Override
    public String examples(String subject) {
        StringBuilder text = new StringBuilder();
        for (FailedCheck check : summary.failedChecks()) {
            SeedResult result = check.earliest();
            Configuration configuration = new Configuration(result.config());
            text.append(ChaosText.heading(subject, result.seed(), configuration, result.steps(), result.world()))
                    .append(ChaosText.verdict(result))
                    .append("  " + check.seeds().count() + " seed(s) failed this check\n");
        }
        return text.toString();
    }

    @Override
    public String remarks() {
        return summary.remarks();
    }

    @Override
    public String tested(RunIdentity run) {
        String changed = run.arguments().contains("--class-path ") ? ", with classes from --class-path" : "";
        StringBuilder text = new StringBuilder("Tested: ")
                .append(
                        run.subject().isEmpty()
                                ? "the built-in " + String.join(" and ", builtInStores) + changed
                                : run.subject())
                .append('\n');
        for (ChaosFault fault : idle) {
            if (run.arguments().contains(fault.label())) {
                text.append("Not tested: " + fault.label() + ", which takes a configuration with "
                        + (fault == ChaosFault.BIT_ROT ? "data checksums\n" : "a volatile cache\n"));
            }
        }
        return text.toString();
    }

    @Override
    public String verdict() {
        return summary.verdict();
    }

    @Override
    public Findings findings(String subject) {
        return ChaosFindings.of(summary, subject, shrunkBySeed);
    }
}
