package dev.powercut.reports.powercut;

import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.files.Profile;
import dev.powercut.reports.LowestSeeds;
import dev.powercut.reports.Texts;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds up the seeds of a powercut run, in any order, in memory that does not grow with their number. */
@SuppressWarnings("EnumOrdinal")
public final class PowercutSummary {
    private static final int SEEDS_SHOWN = 24;

    private final Map<String, Cause> causes = new TreeMap<>();
    private final Map<String, Long> recorded = new LinkedHashMap<>();
    private final Map<String, Long> seedsThatRecorded = new LinkedHashMap<>();
    private final long[] passedUnder = new long[Profile.values().length];
    private final long[][] failedUnder = new long[Profile.values().length][Verdict.values().length];
    private @Nullable PowercutResult lowest;
    private long seeds;
    private long failed;
    private long states;
    private long cutShort;
    private long situations;
    private long situationsTried;

    /**
     * One mistake of the engine.
     *
     * @param example from the lowest seed in which a real file system can produce it, or else from the lowest of all
     * @param statesJudged by the example's seed
     */
    public record Cause(LowestSeeds seeds, long exampleSeed, int statesJudged, PowercutFinding example) {
        private Cause better(Cause other) {
            int order =
                    other.example.where().profile().compareTo(example.where().profile());
            return (order == 0 ? other.exampleSeed < exampleSeed : order < 0)
                    ? new Cause(seeds, other.exampleSeed, other.statesJudged, other.example)
                    : this;
        }
    }

    public void add(PowercutResult result) {
        seeds++;
        failed += result.passed() ? 0 : 1;
        states += result.states();
        cutShort += result.coverage().isCutShort() ? 1 : 0;
        situations += result.coverage().situations();
        situationsTried += result.coverage().tried();
        lowest = lowest == null || result.seed() < lowest.seed() ? result : lowest;
        result.profiles().forEach(profile -> addOutcome(profile, result.findings()));
        Map<String, Cause> ofThisSeed = new TreeMap<>();
        for (PowercutFinding finding : result.findings()) {
            Cause cause = new Cause(new LowestSeeds(SEEDS_SHOWN), result.seed(), result.states(), finding);
            ofThisSeed.merge(finding.firstId(), cause, Cause::better);
        }
        ofThisSeed.forEach(
                (name, cause) -> causes.merge(name, cause, Cause::better).seeds.add(result.seed()));
        PowercutResult.Calls calls = result.calls();
        addRecorded("operations", result.operations());
        addRecorded("kills", calls.kills());
        addRecorded("writes", calls.writes());
        addRecorded("fsyncs", calls.fsyncs());
        addRecorded("renames", calls.renames());
        addRecorded("unlinks", calls.unlinks());
        addRecorded("states written to and reopened", result.followUps());
    }

    /** What a real file system can produce, posix allows too. */
    private void addOutcome(Profile profile, List<PowercutFinding> findings) {
        findings.stream()
                .filter(finding -> !finding.accepted())
                .filter(finding ->
                        profile == Profile.POSIX || finding.where().on().contains(profile))
                .findFirst()
                .ifPresentOrElse(
                        finding ->
                                failedUnder[profile.ordinal()][finding.verdict().ordinal()]++,
                        () -> passedUnder[profile.ordinal()]++);
    }

    private void addRecorded(String what, long count) {
        recorded.merge(what, count, Long::sum);
        seedsThatRecorded.merge(what, count > 0 ? 1L : 0L, Long::sum);
    }

    public long seeds() {
        return seeds;
    }

    public long failed() {
        return failed;
    }

    public long states() {
        return states;
    }

    public long passedUnder(Profile profile) {
        return passedUnder[profile.ordinal()];
    }

    /** A seed counts once, by its first finding. */
    public long failedUnder(Profile profile, Verdict verdict) {
        return failedUnder[profile.ordinal()][verdict.ordinal()];
    }

    /** Those on real file systems first. */
    public Collection<Cause> causes() {
        return causes.values().stream()
                .sorted(Comparator.comparing(cause -> cause.example.where().on().isEmpty()))
                .toList();
    }

    /** How much of each kind of thing all recordings hold. */
    public Map<String, Long> recorded() {
        return new LinkedHashMap<>(recorded);
    }

    public long seedsThatRecorded(String what) {
        return seedsThatRecorded.getOrDefault(what, 0L);
    }

    /** The result of the lowest seed, which stands for all in what they did not test. */
    public @Nullable PowercutResult lowest() {
        return lowest;
    }

    /** For the verdict. Empty unless a seed was cut short. */
    public String cutShort() {
        return cutShort == 0
                ? ""
                : String.format(
                        Locale.ROOT,
                        "CUT SHORT in %s: tried %,d of %s in all",
                        Texts.count(cutShort, "seed"),
                        situationsTried,
                        Texts.count(situations, "situation"));
    }
}
