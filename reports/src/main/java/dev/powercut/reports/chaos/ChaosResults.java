package dev.powercut.reports.chaos;

import dev.powercut.oracle.chaos.result.Count;
import dev.powercut.oracle.chaos.result.Failure;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.oracle.chaos.result.Status;
import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.Configuration;
import dev.powercut.reports.LowestSeeds;
import dev.powercut.reports.html.Findings;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.run.Results;
import dev.powercut.reports.run.RunIdentity;
import dev.powercut.reports.xml.TestCase;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** The results of a chaos run. */
@SuppressWarnings("EnumOrdinal")
public final class ChaosResults extends Results<SeedResult> {
    private static final int FAILING_SEEDS_SHOWN = 1000;

    private static final Count[] COUNTS = Count.values();

    private final LowestSeeds failing = new LowestSeeds(FAILING_SEEDS_SHOWN);
    private final Map<String, FailedCheck> checks = new TreeMap<>();
    private final Map<String, MarkTally> marks = new HashMap<>();
    private final long[][] outcomes = new long[Configuration.COUNT][Status.values().length];
    private final long[] totals = new long[COUNTS.length];

    private final Set<String> builtInStores = new TreeSet<>();
    /** The faults that no configuration so far gives anything to act on. */
    private final Set<ChaosFault> idle = EnumSet.of(ChaosFault.LYING_FSYNC, ChaosFault.BIT_ROT);

    private final Map<Long, SavedStory> shrunkBySeed = new ConcurrentHashMap<>();
    private long endedEarly;

    /** One coverage mark over all seeds. */
    static final class MarkTally {
        long hits;
        long seedsThatHit;

        /** Those whose store has this mark. */
        long seedsThatCould;
    }

    /** In the order of their names. */
    public Collection<FailedCheck> failedChecks() {
        return List.copyOf(checks.values());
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
    protected void tally(SeedResult result) {

        endedEarly += result.endedEarly().isEmpty() ? 0 : 1;
        outcomes[result.config()][result.status().ordinal()]++;
        for (Count count : COUNTS) {
            totals[count.ordinal()] += result.count(count);
        }
        for (Map.Entry<String, Long> mark : result.marks().entrySet()) {
            MarkTally tally = marks.computeIfAbsent(mark.getKey(), name -> new MarkTally());
            tally.hits += mark.getValue();
            tally.seedsThatHit += mark.getValue() > 0 ? 1 : 0;
            tally.seedsThatCould++;
        }
        Failure failure = result.failure();
        if (failure != null) {
            failing.add(result.seed());
            checks.computeIfAbsent(failure.check(), check -> new FailedCheck(result, failure))
                    .add(result, failure);
        }
        Configuration configuration = new Configuration(result.config());
        builtInStores.add(configuration.journalStore() ? "journal store" : "heap store");
        idle.removeIf(fault ->
                fault == ChaosFault.BIT_ROT ? configuration.checksumBlock() > 0 : configuration.volatileCache());
    }

    @Override
    public String examples(String subject) {
        StringBuilder text = new StringBuilder();
        for (FailedCheck check : checks.values()) {
            SeedResult result = check.earliest();
            Configuration configuration = new Configuration(result.config());
            text.append(ChaosText.heading(subject, result.seed(), configuration, result.steps(), result.world()))
                    .append(ChaosText.verdict(result))
                    .append("  " + check.seeds().count() + " seed(s) failed this check\n");
        }
        return text.toString();
    }

    /** What the seeds did not reach, if anything. */
    @Override
    public String remarks() {
        StringBuilder missed = new StringBuilder();
        for (String name : marks().keySet()) {
            missed.append(hits(name) == 0 && seeds() > 1 ? " " + name : "");
        }
        return (missed.isEmpty() ? "" : "Marks that no seed hit:" + missed + "\n") + endedEarly();
    }

    @Override
    protected String tested(RunIdentity run) {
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
        return failed() == 0
                ? "all ok (" + seeds() + " seed(s))\n"
                : "Failing seeds: " + failing + "\n" + failed() + " of " + seeds() + " seed(s) failed\n";
    }

    @Override
    protected Findings findings(String subject) {
        return ChaosFindings.of(this, subject, shrunkBySeed);
    }

    long seeds(int config, Status status) {
        return outcomes[config][status.ordinal()];
    }

    long total(Count count) {
        return totals[count.ordinal()];
    }

    SortedMap<String, MarkTally> marks() {
        return new TreeMap<>(marks);
    }

    /** A line about the seeds that bit rot ended, if there are any. */
    String endedEarly() {
        return endedEarly == 0
                ? ""
                : "Ended early by bit rot: " + endedEarly + " seed(s): " + hits("rot.refused") + " refused, "
                        + hits("rot.older-version") + " older version, " + hits("rot.absent") + " absent\n";
    }

    private long hits(String mark) {
        MarkTally tally = marks.get(mark);
        return tally == null ? 0 : tally.hits;
    }
}
