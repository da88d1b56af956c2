package dev.powercut.runner.crash;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Explorer;
import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.crash.SameMistake;
import dev.powercut.oracle.crash.Subject;
import dev.powercut.oracle.crash.Violation;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.PowercutText;
import dev.powercut.reports.powercut.Scope;
import dev.powercut.runner.cli.Privacy;
import dev.powercut.runner.plan.Durations;
import dev.powercut.runner.process.OwnJvm;
import dev.powercut.runner.process.Shutdown;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One seed of a subject, from its first recording to its verdict. Which states it opens follows from the command and
 * the seed: no clock has a say, unless the user gives {@code --duration}.
 */
final class SeedRun<S extends Subject, V extends Violation> {
    /** States are opened in rounds, after each of which their failures are explained. The first have so many. */
    private static final int FIRST_ROUND = 24;

    private static final int LARGE_ROUND = 96;
    private static final int SECOND_LOSS_PERCENT = 20;
    private static final int STATES_PER_SECOND_LOSS = 25;
    private static final int MOST_SECOND_LOSSES = 200;

    /** A small subject soon runs out of states. It gets so many second losses all the same, if the run has room. */
    private static final int SOME_SECOND_LOSSES = 6;

    private static final Duration SHRINKING = Duration.ofSeconds(20);

    private final Harness harness;
    private final Trial<S, V> trial;
    private final Trial.Context context;
    private final Scope scope;
    private final CrashOptions options;
    private final FindingShelf shelf;
    private final Pipeline.Watcher watcher;
    private final long start;
    private final Explorer<S, V> explorer;
    private final List<Recording> recordings = new CopyOnWriteArrayList<>();
    private final Map<String, Cause<S, V>> seenLive = new LinkedHashMap<>();
    private final Set<String> told = new HashSet<>();

    /** Those that have passed the control. Ctrl-C reads them from another thread. */
    private volatile List<Cause<S, V>> causes = List.of();

    private int size;
    private long judgingNanos;
    private long subjectNanos;
    private long explored;
    private @Nullable String stoppedBy;

    SeedRun(
            Harness harness,
            Trial<S, V> trial,
            Trial.Context context,
            CrashOptions options,
            FindingShelf shelf,
            Pipeline.Watcher watcher,
            long start) {
        this.harness = harness;
        this.trial = trial;
        this.context = context;
        this.scope = context.scope();
        this.options = options;
        this.shelf = shelf;
        this.watcher = watcher;
        this.start = start;
        explored = start;
        explorer = new Explorer<>(trial.observer(), options.profiles(), context.seed());
    }

    PowercutResult run() throws IOException {
        List<PowercutFinding> findings;
        Shutdown.Registration onCtrlC = Shutdown.before(this::reportWhatIsKnown);
        try (onCtrlC) {
            boolean canCutAgain = recordAll();
            exploreUpTo(canCutAgain ? size - size * SECOND_LOSS_PERCENT / 100 : size);
            if (canCutAgain) {
                cutAgain();
                exploreUpTo(size);
            }
            requireRoom(List.of());
            describeScope();
            if (!scope.shortfalls().isEmpty() && !hasFailed()) {
                throw new CannotRunException(Texts.plain(scope.shortfalls().get(0)));
            }
            // A shorter example changes no verdict, so the search for one takes about as long as the run has so far.
            Duration time = Duration.ofNanos(Math.min(explored - start, SHRINKING.toNanos()))
                    .plusSeconds(1);
            context.progress().accept("explaining " + Texts.count(causes.size(), "cause"));
            findings = shelf.findings(causes, trial, context, time);
        }
        scope.notes().addAll(0, scope.shortfalls());
        return result(findings);
    }

    /** Returns whether any recording can lose power a second time. */
    private boolean recordAll() throws IOException {
        boolean canCutAgain = false;
        List<Trial.Batch<S, V>> batches = trial.batches();
        for (int i = 0; i < batches.size() && goesOn(); i++) {
            tellOfCauses();
            List<Trial.Recorded<S, V>> made = i == 0 ? batches.get(0).record() : recordOrFallShort(batches.get(i));
            size = size > 0 ? size : options.states() > 0 ? options.states() : trial.defaultStates();
            made.forEach(each -> add(each, each.weight() * size * (100 - SECOND_LOSS_PERCENT) / 100));
            canCutAgain |= made.stream().map(Trial.Recorded::subject).anyMatch(trial::canRecordAfter);
            round(i + 1 < batches.size() ? Math.min(FIRST_ROUND, size / 8) : 0, false);
        }
        return canCutAgain;
    }

    /** A recording that cannot be made must not cost the findings of the others. */
    private List<Trial.Recorded<S, V>> recordOrFallShort(Trial.Batch<S, V> batch) throws IOException {
        try {
            return batch.record();
        } catch (CannotRunException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            scope.fallShort(Texts.explain(e));
            return List.of();
        }
    }

    private void add(Trial.Recorded<S, V> recorded, double states) {
        Recording recording = recorded.subject().recording();
        if (recording.size() > 0) {
            recordings.add(recording);
            Privacy.noteRecorded(recording.model());
            explorer.add(recorded.subject(), states);
        }
        Cause<S, V> wrong = recorded.seenLive();
        if (wrong != null) {
            seenLive.putIfAbsent(wrong.id(), wrong);
        }
    }

    /** Some states that passed are recorded as they recover, and are cut in their turn. */
    private void cutAgain() throws IOException {
        int states = explorer.reach().states();
        int share =
                Math.min(size * SECOND_LOSS_PERCENT / 100, states * SECOND_LOSS_PERCENT / (100 - SECOND_LOSS_PERCENT));
        int count = Math.max(
                (share + 15) / STATES_PER_SECOND_LOSS,
                Math.min(SOME_SECOND_LOSSES, (size - states) / STATES_PER_SECOND_LOSS));
        List<Explorer.Restart<S>> from =
                goesOn() ? explorer.restarts(Math.min(MOST_SECOND_LOSSES, count), trial::canRecordAfter) : List.of();
        if (!from.isEmpty()) {
            tellOfCauses();
        }
        List<Trial.Recorded<S, V>> made = recordOrFallShort(() -> trial.recordAfter(from));
        made.forEach(each -> add(each, size * SECOND_LOSS_PERCENT / 100.0 / made.size()));
        if (!made.isEmpty()) {
            scope.tested()
                    .add("a second power loss, while " + Texts.count(made.size(), "crash state")
                            + " recovered and went on working");
        } else if (from.isEmpty()) {
            scope.untested().add("a second power loss");
        }
        round(0, false);
    }

    /** Unless the user gave a number of states, it then goes on until every situation has been tried. */
    private void exploreUpTo(int states) throws IOException {
        for (boolean more = true; more && explorer.reach().states() < states && goesOn(); ) {
            more = round(Math.min(nextRound(), states - explorer.reach().states()), false);
        }
        for (boolean more = options.states() == 0; more && goesOn(); ) {
            more = round(nextRound(), true);
        }
    }

    private int nextRound() {
        int usual = Math.min(Math.max(FIRST_ROUND, explorer.reach().states()), Math.max(LARGE_ROUND, size / 16));
        return Math.max(usual, 2 * trial.sideBySide());
    }

    /** Returns whether there were so many states. */
    private boolean round(int states, boolean onlyUntried) throws IOException {
        if (states > 0) {
            tellOfCauses();
        }
        long began = RunClock.nanoTime();
        long subjectBefore = trial.subjectNanos();
        boolean whole = explorer.explore(states, onlyUntried, () -> showProgress(began));
        explored = RunClock.nanoTime();
        judgingNanos += explored - began;
        subjectNanos += trial.subjectNanos() - subjectBefore;
        if (context.hangs().renew()) {
            stoppedBy = "hangs";
            scope.fallShort(
                    trial.narrator().noun()
                            + " hung or died so often that the remaining states were not opened; if it is only slow, raise --timeout");
        }
        explorer.explainFailures();
        context.hangs().renew();
        List<Cause<S, V>> known = SameMistake.fold(Stream.concat(seenLive.values().stream(), explorer.causes().stream())
                .toList());
        List<String> before = causes.stream().map(Cause::id).toList();
        List<Cause<S, V>> added =
                known.stream().filter(cause -> !before.contains(cause.id())).toList();
        if (!added.isEmpty()) {
            requireRoom(added);
            trial.requireSoundWithoutCrash();
        }
        causes = known;
        return whole;
    }

    /** A disk that is full where no fault was injected is ours. */
    private void requireRoom(List<Cause<S, V>> suspects) {
        harness.workplace()
                .requireRoom(suspects.stream()
                        .map(Cause::example)
                        .filter(example -> !example.recording().model().hasFailedCallFrom(0))
                        .map(example -> trial.narrator().summary(example.violation())
                                + trial.narrator().output(example.violation()))
                        .collect(Collectors.joining()));
    }

    private void tellOfCauses() {
        Predicate<Cause<?, ?>> isAccepted = options.accepted().among(causes);
        for (Cause<S, V> cause : causes) {
            if (!isAccepted.test(cause) && !shelf.has(cause) && told.add(cause.id())) {
                V violation = cause.example().violation();
                watcher.found(PowercutText.found(
                        violation.verdict(),
                        trial.narrator().summary(violation),
                        cause.id(),
                        explorer.reach().states()));
            }
        }
    }

    private void showProgress(long roundBegan) {
        Explorer.Reach reach = explorer.reach();
        if (reach.states() % 8 == 0) {
            OwnJvm.trimHeap();
            int left = Math.max(
                    size - reach.states(), options.states() > 0 ? 0 : reach.situations() - reach.situationsTried());
            long nanosEach = (judgingNanos + RunClock.nanoTime() - roundBegan) / reach.states();
            context.progress()
                    .accept(reach.states() + " states, " + reach.situationsTried() + " of " + reach.situations()
                            + " situations, about "
                            + Durations.format(Duration.ofSeconds(1 + nanosEach * left / 1_000_000_000)) + " left");
        }
    }

    private boolean hasFailed() {
        return !causes.stream().allMatch(options.accepted().among(causes));
    }

    private boolean goesOn() {
        if (stoppedBy == null && (explorer.reach().states() > 0 || !causes.isEmpty())) {
            stoppedBy = watcher.stop(hasFailed());
        }
        return stoppedBy == null;
    }

    private void describeScope() {
        trial.describeScope();
        scope.addScratch(trial.scratch());
        scope.notes().addAll(harness.workplace().protection().notes());
        scope.addExploration(explorer.reach(), options.profiles());
        scope.addRecordings(recordings, !options.faults().isEmpty());
        List<V> unrepeated = explorer.unrepeated();
        if (!unrepeated.isEmpty()) {
            scope.fallShort(Texts.count(unrepeated.size(), "state") + " failed, but not again in a fresh process: "
                    + trial.narrator().summary(unrepeated.get(0)) + ". The answers depend on more than the directory");
        }
        told.stream()
                .sorted()
                .filter(id -> causes.stream().noneMatch(cause -> cause.id().equals(id)))
                .forEach(id -> scope.notes()
                        .add("what was announced as " + id
                                + " is the same mistake as a finding above, and counts there"));
        scope.notes().addAll(options.accepted().remarksOn(causes));
    }

    /** Every process is dead by now, so the examples stay as long as they are, and get no stacks. */
    private void reportWhatIsKnown() {
        if (Shutdown.failure() == null) {
            stoppedBy = "an interrupt";
            watcher.interrupted(result(shelf.findings(causes, trial, context, Duration.ZERO)));
        }
    }

    private PowercutResult result(List<PowercutFinding> findings) {
        Explorer.Reach reach = explorer.reach();
        String cutShortBy =
                stoppedBy != null ? stoppedBy : reach.situationsTried() < reach.situations() ? "--states" : "";
        List<Recording> firstLives =
                recordings.stream().filter(each -> each.earlier() == null).toList();
        return new PowercutResult(
                context.seed(),
                harness.title(),
                options.profiles(),
                PowercutResult.Calls.marks(firstLives, Milestone.Moment::begins),
                PowercutResult.Calls.in(firstLives),
                reach.states(),
                reach.followUps(),
                new PowercutResult.Coverage(reach.situationsTried(), reach.situations(), cutShortBy),
                findings,
                List.copyOf(scope.tested()),
                List.copyOf(scope.notes()),
                List.copyOf(scope.untested()),
                new PowercutResult.Cost(
                        millis(RunClock.nanoTime() - start),
                        millis(explored - start - judgingNanos),
                        millis(judgingNanos),
                        millis(subjectNanos),
                        options.jobs()));
    }

    private static long millis(long nanos) {
        return nanos / 1_000_000;
    }
}
