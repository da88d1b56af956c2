package dev.powercut.runner.report;

import dev.powercut.reports.Texts;
import dev.powercut.reports.chaos.ChaosResults;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.powercut.PowercutJson;
import dev.powercut.reports.powercut.PowercutResults;
import dev.powercut.reports.run.EarlyEnd;
import dev.powercut.reports.run.Results;
import dev.powercut.reports.run.RunIdentity;
import dev.powercut.reports.run.RunOutcome;
import dev.powercut.reports.run.RunStamp;
import dev.powercut.reports.run.RunType;
import dev.powercut.reports.torture.CampaignJson;
import dev.powercut.reports.torture.CampaignResults;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Takes the lines of one run's shards, in any order. The run is that of the first line; all others are left out. */
final class MergedRun {
    private static final int LONGEST_ARGUMENTS = 300;
    private static final int MOST_RUNS_DESCRIBED = 100;

    private final ReportFiles files;
    private final MergeGaps gaps;
    private final ShardCoverage coverage = new ShardCoverage();
    private final Map<String, RunIdentity> runsById = new HashMap<>();
    private Results<?> results = new ChaosResults();
    private String runId = "";
    private String firstFile = "";

    MergedRun(ReportFiles files, MergeGaps gaps) {
        this.files = files;
        this.gaps = gaps;
    }

    /** The first file that had a line of it. */
    String firstFile() {
        return firstFile;
    }

    /** Throws {@link IllegalArgumentException} for a line that is no seed's. */
    void accept(JsonFields line, String file, int number) {
        Supplier<Results<?>> newResults = resultsFor(line.textOrEmpty("type"));
        RunStamp stamp = RunStamp.of(line);
        if (isOfTheRun(stamp, file, newResults)) {
            add(results, line, stamp, file, number);
        }
    }

    RunOutcome conclude(String name, int turn) {
        RunIdentity run = runsById.get(runId);
        if (run == null && !runId.isEmpty()) {
            gaps.add(firstFile + " is cut short: its first line, which holds the run's plan, is missing");
        } else if (run != null && run.kind() == RunType.REPLAY) {
            gaps.add(firstFile + " is the replay of one saved schedule, and no run of seeds");
        } else if (run != null) {
            coverage.gapsIn(run, turn).forEach(gaps::add);
        } else if (gaps.lines().isEmpty()) {
            gaps.add("no file has a seed of this run");
        }
        String noVerdict = gaps.lines().isEmpty() ? results.noVerdict() : null;
        if (noVerdict != null) {
            gaps.add(noVerdict);
        }
        return new RunOutcome(name, results, run, coverage.earlyEnds(), gaps.lines());
    }

    private static Supplier<Results<?>> resultsFor(String lineType) {
        return switch (lineType) {
            case "" -> ChaosResults::new;
            case PowercutJson.TYPE -> PowercutResults::new;
            case CampaignJson.ROUND -> CampaignResults::new;
            default -> throw new IllegalArgumentException("its type is \"" + lineType + "\"");
        };
    }

    private boolean isOfTheRun(RunStamp stamp, String file, Supplier<Results<?>> newResults) {
        if (stamp.identity() != null && (runsById.size() < MOST_RUNS_DESCRIBED || runId.equals(stamp.runId()))) {
            runsById.put(stamp.runId(), stamp.identity());
        }
        if (runId.isEmpty()) {
            runId = stamp.runId();
            firstFile = file;
            results = files.prepared(newResults.get());
        } else if (!runId.equals(stamp.runId())) {
            gaps.addOnce(
                    "stranger in " + file,
                    () -> file + " is of another run than " + firstFile + ": " + difference(stamp.runId()));
        }
        return runId.equals(stamp.runId());
    }

    private <R> void add(Results<R> results, JsonFields line, RunStamp stamp, String file, int number) {

        R result = results.read(line);
        if (stamp.end() == EarlyEnd.FAILURE && results.passed(result)) {
            throw new IllegalArgumentException("it ends its shard with a failure that it does not have");
        }
        long seed = results.seedOf(result);
        if (coverage.has(seed)) {
            gaps.add("repeat in " + file, () -> file + ": line " + number + " repeats seed " + seed);
        } else {
            coverage.add(seed, stamp.shard(), stamp.end(), file);
            results.add(result);
        }
    }

    private String difference(String otherId) {
        RunIdentity ours = runsById.get(runId);
        RunIdentity other = runsById.get(otherId);
        if (ours == null || other == null) {
            return "its id is " + otherId + ", not " + runId;
        }
        if (!other.arguments().equals(ours.arguments())) {
            return "it ran [" + Texts.shortened(other.arguments(), LONGEST_ARGUMENTS) + "], not ["
                    + Texts.shortened(ours.arguments(), LONGEST_ARGUMENTS) + "]";
        }
        return other.shards() != ours.shards()
                ? "it has " + other.shards() + " shard(s), not " + ours.shards()
                : "it ran other classes: build " + other.build() + ", not " + ours.build();
    }
}
