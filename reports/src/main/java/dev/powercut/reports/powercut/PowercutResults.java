package dev.powercut.reports.powercut;

import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.files.Profile;
import dev.powercut.reports.LowestSeeds;
import dev.powercut.reports.Texts;
import dev.powercut.reports.html.Findings;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.run.Results;
import dev.powercut.reports.xml.TestCase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The results of a powercut run. A run of one seed has no summary, since that seed's text ends with a verdict. */
@SuppressWarnings("EnumOrdinal")
public final class PowercutResults extends Results<PowercutResult> {
    private static final int SEEDS_SHOWN = 24;

    private final Map<String, Tally> causes = new TreeMap<>();
    private final Map<String, Long> recorded = new LinkedHashMap<>();
    private final Map<String, Long> seedsThatRecorded = new LinkedHashMap<>();
    private final long[] passedUnder = new long[Profile.values().length];
    private final long[][] failedUnder = new long[Profile.values().length][Verdict.values().length];
    private @Nullable PowercutResult lowest;

    private long states;
    private long cutShort;
    private long situations;
    private long situationsTried;

    /**
     * One mistake of the subject, over all seeds.
     *
     * @param example from the lowest seed in which a real file system can produce it, or else from the lowest of all
     * @param statesJudged by the example's seed
     */
    record Tally(LowestSeeds seeds, long exampleSeed, int statesJudged, PowercutFinding example) {
        private Tally better(Tally other) {
            int order =
                    other.example.where().profile().compareTo(example.where().profile());
            return (order == 0 ? other.exampleSeed < exampleSeed : order < 0)
                    ? new Tally(seeds, other.exampleSeed, other.statesJudged, other.example)
                    : this;
        }
    }

    public static String text(PowercutResult result) {
        return text(result, finding -> false);
    }

    /** A finding that {@code wasShown} for an earlier seed gets one line. */
    public static String text(PowercutResult result, Predicate<PowercutFinding> wasShown) {
        return joined(PowercutText.of(result, wasShown));
    }

    @Override
    public JsonFields json(PowercutResult result) {
        return PowercutJson.write(result);
    }

    @Override
    public PowercutResult read(JsonFields line) {
        return PowercutJson.read(line);
    }

    @Override
    public long seedOf(PowercutResult result) {
        return result.seed();
    }

    @Override
    public boolean passed(PowercutResult result) {
        return result.passed();
    }

    @Override
    public TestCase testCase(PowercutResult result) {
        String name = "seed " + result.seed();
        if (result.passed()) {
            String cutShort = result.coverage().describe();
            return new TestCase("powercut", name, TestCase.Outcome.PASSED, cutShort, cutShort);
        }
        PowercutFinding first = result.findings().stream()
                .filter(each -> !each.accepted())
                .findFirst()
                .orElseThrow();
        String brief = first.verdict().label() + ": " + first.summary();
        return new TestCase("powercut", name, TestCase.Outcome.FAILED, brief, text(result));
    }

    @Override
    protected void tally(PowercutResult result) {

        states += result.states();
        cutShort += result.coverage().isCutShort() ? 1 : 0;
        situations += result.coverage().situations();
        situationsTried += result.coverage().situationsTried();
        lowest = lowest == null || result.seed() < lowest.seed() ? result : lowest;
        result.profiles().forEach(profile -> addOutcome(profile, result.findings()));
        Map<String, Tally> ofThisSeed = new TreeMap<>();
        for (PowercutFinding finding : result.findings()) {
            Tally cause = new Tally(new LowestSeeds(SEEDS_SHOWN), result.seed(), result.states(), finding);
            ofThisSeed.merge(finding.firstId(), cause, Tally::better);
        }
        ofThisSeed.forEach(
                (name, cause) -> causes.merge(name, cause, Tally::better).seeds.add(result.seed()));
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
                .filter(finding -> profile == Profile.POSIX
                        || finding.where().fileSystems().contains(profile))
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

    @Override
    public String examples(String subject) {
        if (lowest != null && seeds() == 1) {
            return text(lowest);
        }
        return text(causes());
    }

    @Override
    protected String newFindings(String subject) {
        return text(
                causes().stream().filter(cause -> !cause.example().accepted()).toList());
    }

    @Override
    protected String verdictAlone() {
        List<String> lines = lowest != null && seeds() == 1 ? PowercutText.of(lowest) : List.of();
        return lines.isEmpty() ? verdict() : lines.get(lines.size() - 1) + "\n";
    }

    private static String text(Collection<Tally> causes) {
        List<String> lines = new ArrayList<>();
        for (Tally cause : causes) {
            lines.addAll(PowercutText.of(cause.example(), cause.statesJudged()));
            lines.addAll(List.of("  found in seed(s) " + cause.seeds(), ""));
        }
        return joined(lines);
    }

    @Override
    public String verdict() {
        return seeds() == 1 || lowest == null
                ? ""
                : PowercutText.summary(lowest.engine(), seeds(), failed(), states())
                        + (cutShort().isEmpty() ? "" : "; " + cutShort()) + "\n";
    }

    @Override
    protected Findings findings(String subject) {
        return PowercutFindings.of(this);
    }

    private static String joined(List<String> lines) {
        return lines.isEmpty() ? "" : String.join("\n", lines) + "\n";
    }

    long states() {
        return states;
    }

    long passedUnder(Profile profile) {
        return passedUnder[profile.ordinal()];
    }

    /** A seed counts once, by its first finding. */
    long failedUnder(Profile profile, Verdict verdict) {
        return failedUnder[profile.ordinal()][verdict.ordinal()];
    }

    /** Those on real file systems first. */
    Collection<Tally> causes() {
        return causes.values().stream()
                .sorted(Comparator.comparing(
                        cause -> cause.example.where().fileSystems().isEmpty()))
                .toList();
    }

    /** How much of each kind of thing all recordings hold. */
    Map<String, Long> recorded() {
        return new LinkedHashMap<>(recorded);
    }

    long seedsThatRecorded(String what) {
        return seedsThatRecorded.getOrDefault(what, 0L);
    }

    /** The result of the lowest seed, which stands for all in what they did not test. */
    @Nullable
    PowercutResult lowest() {
        return lowest;
    }

    /** For the verdict. Empty unless a seed was cut short. */
    String cutShort() {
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
