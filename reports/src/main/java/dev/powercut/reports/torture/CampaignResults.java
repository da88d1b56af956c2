package dev.powercut.reports.torture;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.kv.ledger.Usage;
import dev.powercut.oracle.torture.Round;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.reports.Texts;
import dev.powercut.reports.html.Findings;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.run.Results;
import dev.powercut.reports.xml.TestCase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of kill, bitflip or flakey, whose seeds are rounds. */
public final class CampaignResults extends Results<Round> {

    private final Map<String, String> refused = new TreeMap<>();

    private Usage usage = Usage.NOTHING;

    private boolean keptAnything;

    private int mostMissing;

    private final Map<String, Long> counts = new TreeMap<>();
    private final NavigableMap<Long, Round> failures = new TreeMap<>();
    private Round.@Nullable Setup setup;

    /** How many answers were judged. */
    long keys;

    private long millis;

    @Override
    public JsonFields json(Round round) {
        return CampaignJson.of(round);
    }

    @Override
    public Round read(JsonFields line) {
        return CampaignJson.read(line);
    }

    @Override
    public long seedOf(Round round) {
        return round.number();
    }

    @Override
    public boolean passed(Round round) {
        return round.failure() == null;
    }

    @Override
    public TestCase testCase(Round round) {
        String suite = CampaignText.of(round.setup().fault());
        String name = "round " + round.number();
        Round.Failure failure = round.failure();
        return failure == null
                ? TestCase.passed(suite, name)
                : new TestCase(suite, name, TestCase.Outcome.FAILED, failure.reason(), CampaignText.failure(round));
    }

    @Override
    protected void tally(Round round) {
        Verification.Coverage coverage = round.verification().coverage();
        setup = round.setup();

        keys += coverage.keys();
        millis = Math.max(millis, round.millis());
        counts.merge(round.outcome(), 1L, Long::sum);
        usage = usage.plus(coverage.usage());
        keptAnything |= coverage.keptAnything();
        mostMissing = Math.max(mostMissing, coverage.missing());
        for (Refusal refusal : round.refusals()) {
            refused.merge(refusal.what(), refusal.example(), (one, other) -> Collections.min(List.of(one, other)));
        }
        if (round.failure() != null) {
            failures.put(round.number(), round);
        }
    }

    /** The first failure is in the verdict. */
    @Override
    public String examples(String subject) {
        return failures().stream().skip(1).map(CampaignText::failure).collect(joining());
    }

    @Override
    protected Findings findings(String subject) {
        return CampaignFindings.of(this);
    }

    /** How many rounds had each outcome. The phases come first, even those that no round had. */
    Map<String, Long> outcomes() {
        Map<String, Long> outcomes = new LinkedHashMap<>();
        (setup == null ? List.<String>of() : setup.phases()).forEach(phase -> outcomes.put(phase, 0L));
        outcomes.putAll(counts);
        return outcomes;
    }

    /** At most one for each shard. */
    Collection<Round> failures() {
        return failures.values();
    }

    /** Once there is a round. */
    private Round.Setup setup() {
        return requireNonNull(setup);
    }

    @Override
    public String remarks() {
        StringJoiner counts = new StringJoiner(", ");
        outcomes().forEach((outcome, count) -> counts.add(outcome + " " + count));
        String tally =
                TortureText.format("%d round(s) in %.1f s, %d keys checked: %s", seeds(), millis / 1e3, keys, counts);
        return Stream.concat(Stream.of(tally), scope().stream()).collect(joining("\n", "", "\n"));
    }

    /** What was used of the engine, and what was not. */
    List<String> scope() {

        if (usage.calls().isEmpty()) {
            return List.of();
        }
        Set<Operation.Verb> made = new TreeSet<>(usage.calls());
        Set<Operation.Verb> missed = new TreeSet<>(usage.offered());
        // Each verify reads, and scans if it may.
        (keys > 0 ? made : new TreeSet<Operation.Verb>())
                .addAll(
                        missed.contains(Operation.Verb.SCAN)
                                ? List.of(Operation.Verb.READ, Operation.Verb.SCAN)
                                : List.of(Operation.Verb.READ));
        missed.removeAll(made);
        List<String> lines = new ArrayList<>(List.of("Tested: " + Texts.plain(setup().engine()) + ", promise "
                + usage.promise() + "; " + names(made) + "; " + Texts.count(usage.writers(), "writer")
                + "; values of up to " + Texts.count(usage.largestValue(), "byte")));
        if (!missed.isEmpty()) {
            lines.add("Not reached in these rounds: " + names(missed));
        }
        refused.forEach((what, example) ->
                lines.add("Refused, and so not tested: " + what + ", such as " + Texts.plain(example)));
        return lines;
    }

    private static String names(Set<Operation.Verb> kinds) {
        return kinds.stream()
                .map(kind -> switch (kind) {
                    case WRITE -> "put, delete";
                    case COMMIT -> "batches";
                    case UNSYNCED -> "unsynced writes";
                    case SYNC -> "sync";
                    case COMPACT -> "compaction";
                    case READ -> "get";
                    case SCAN -> "scans";
                })
                .collect(joining(", "));
    }

    @Override
    public @Nullable String noVerdict() {
        if (seeds() == 0 || failed() > 0 || setup().fault() == Round.Fault.BITFLIP) {
            return null;
        } else if (keys == 0) {
            return setup().fault() == Round.Fault.KILL
                    ? "no key was verified in any round"
                    : "no round could be judged";
        } else if (!keptAnything && usage.promise() != Promise.DURABLE) {
            return "no round kept anything, so the promise " + usage.promise() + " was not put to the test";
        }
        return setup().phasesRequired() ? missedPhases() : null;
    }

    private @Nullable String missedPhases() {
        List<String> missed =
                setup().phases().stream().filter(phase -> count(phase) == 0).toList();
        return missed.isEmpty() ? null : "no kill landed in " + String.join(", ", missed);
    }

    @Override
    public String verdict() {

        return failed() > 0
                ? CampaignText.failure(failures.firstEntry().getValue())
                : "PASS: " + claim() + TortureText.naming(setup().engine()) + "\n";
    }

    private String claim() {
        Round.Fault fault = setup().fault();
        long rounds = seeds();
        String kept = usage.promise() == Promise.DURABLE
                ? "nothing lost, corrupt or damaged"
                : "promise " + usage.promise() + " kept; a crash took at most " + Texts.count(mostMissing, "operation");
        String cuts = (rounds - count(Round.NOT_JUDGED)) + " power cuts with " + CampaignText.of(fault) + ", ";
        String gap = missedPhases();
        long live = count(Round.CAUGHT_LIVE);
        long harmless = count(Round.HARMLESS);
        return switch (fault) {
            case KILL -> rounds + " rounds of kill -9, " + kept + (gap == null ? "" : "; " + gap);
            case BITFLIP ->
                (rounds - harmless) + " of " + rounds + " flips caught"
                        + (live == 0 ? "" : ", " + live + " of them in live records")
                        + (harmless == 0 ? "" : ", " + harmless + " changed no answer");
            case DM_FLAKEY, SHUTDOWN_IOCTL -> cuts + kept;
            case LYING_DISK -> cuts + "nothing corrupt; " + count(Round.LOSSES) + " of them lost or damaged data";
        };
    }

    @Override
    public JsonFields summaryJson() {
        Round.Fault fault = setup().fault();
        return JsonFields.ofType("summary")
                .put("campaign", fault == Round.Fault.KILL || fault == Round.Fault.BITFLIP ? fault : "flakey")
                .put("ok", failed() == 0 && noVerdict() == null)
                .put("engine", setup().engine())
                .put("rounds", seeds())
                .put("keys", keys)
                .put("seconds", millis / 1e3)
                .put("outcomes", outcomes())
                .put("failed_round", failed() == 0 ? null : failures.firstKey());
    }

    private long count(String outcome) {
        return counts.getOrDefault(outcome, 0L);
    }
}
