package dev.powercut.runner.crash;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Explorer;
import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.crash.Observer;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.crash.Subject;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.CauseText;
import dev.powercut.reports.powercut.KeptTexts;
import dev.powercut.reports.powercut.Narrator;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.Scope;
import dev.powercut.runner.cli.Privacy;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.process.OwnJvm;
import dev.powercut.runner.process.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One seed of a subject, from its first recording to its verdict. It shares out the states and the time. */
public final class SeedRun<O> {
    /** Without {@code --states}, exploring ends by this time, and reducing so much later. */
    private static final Duration EXPLORING = Duration.ofSeconds(90);

    private static final Duration REDUCING = Duration.ofSeconds(45);

    private static final Duration SHRINKING = Duration.ofSeconds(20);

    private final CrashOptions options;
    private final Workplace workplace;
    private final long seed;
    private final Narrator<O> narrator;
    private final Consumer<String> progress;
    private final Explorer<O> explorer;
    private final int mostStates;
    private final long start = RunClock.nanoTime();
    private final List<Recording> recordings = new ArrayList<>();
    private final List<String> shortfalls = new ArrayList<>();
    private final Scope scope = new Scope();
    private List<String> scratch = List.of();
    private long judgingNanos;
    private long explored = start;
    private boolean outOfTime;
    private int followUps;

    public SeedRun(
            CrashOptions options,
            Workplace workplace,
            long seed,
            Observer<O> observer,
            Narrator<O> narrator,
            Consumer<String> progress) {
        this.options = options;
        this.workplace = workplace;
        this.seed = seed;
        this.narrator = narrator;
        this.progress = progress;
        mostStates = options.states() > 0 ? options.states() : CrashOptions.MOST_STATES_BY_DEFAULT;
        explorer = new Explorer<>(observer, options.profiles(), seed, mostStates);
    }

    public Explorer<O> explorer() {
        return explorer;
    }

    /** The subject adds its own lines here. */
    public Scope scope() {
        return scope;
    }

    /** Its weight is in percent of the states. */
    public void add(Subject<O> subject, double weight) {
        recordings.add(subject.recording());
        Privacy.noteRecorded(subject.recording().model());
        explorer.add(subject, weight);
    }

    /** Says which files were left out of every state. */
    public void leftOut(List<String> globs) {
        scratch = globs;
        scope.addScratch(globs);
    }

    /** Rules out a pass: unless there is a finding, the run ends with this reason. */
    public void fallShort(String reason) {
        shortfalls.add(reason);
    }

    /** Goes on until so much of the states, or of the time, is spent. */
    public void explore(int percent) {
        long began = RunClock.nanoTime();
        int least = recordings.size() + 20;
        BooleanSupplier goOn = () -> explorer.states() < least
                || hasTime(start, EXPLORING.multipliedBy(percent).dividedBy(100));
        explorer.explore((int) ((mostStates * (long) percent + 99) / 100), goOn, states -> {
            if (states % 16 == 0) {
                OwnJvm.trimHeap();
                progress.accept("seed " + seed + ": " + states + " states");
            }
        });
        outOfTime = !goOn.getAsBoolean();
        explored = RunClock.nanoTime();
        judgingNanos += explored - began;
    }

    /** Whether there is time left to work out causes. */
    private boolean mayReduce() {
        return hasTime(explored, REDUCING);
    }

    /** A shorter example changes no verdict, so the search for one takes no longer than the run has so far. */
    public Duration timeToShrink() {
        return Duration.ofNanos(Math.min(explored - start, SHRINKING.toNanos()));
    }

    private boolean hasTime(long since, Duration allowed) {
        return options.states() > 0 || RunClock.nanoTime() - since < allowed.toNanos();
    }

    /** Judges every state, and returns the causes of those that fail. */
    public List<Cause<O>> conclude(boolean withFaults) {
        progress.accept("seed " + seed + ": judging " + explorer.states() + " states");
        Explorer.Outcome<O> outcome = explorer.conclude(this::mayReduce);
        scope.addExploration(outcome, narrator, options.profiles(), outOfTime);
        scope.addRecordings(recordings, withFaults);
        if (!outcome.unrepeated().isEmpty()) {
            fallShort(Scope.unrepeated(outcome, narrator) + ". The answers depend on more than the directory");
        }
        if (outcome.unexamined() > 0) {
            fallShort(Scope.unexamined(outcome));
        }
        followUps = outcome.reach().followUps();
        return outcome.causes();
    }

    /** Keeps the findings, and gives the verdict. */
    public PowercutResult result(
            String subject, List<CauseText<O>> causes, KeptFinding.Keeper<O> keeper, long engineNanos) {
        workplace.requireRoom(causes.stream()
                .filter(text ->
                        !text.cause().example().subject().recording().model().hasFailedCallFrom(0))
                .map(text -> text.toFinding(false, "").toString())
                .collect(Collectors.joining()));
        Set<String> unseen = new LinkedHashSet<>(options.accepted().ids());
        if (!shortfalls.isEmpty()
                && causes.stream().allMatch(each -> unseen.contains(each.cause().id()))) {
            throw new CannotRunException(Texts.plain(shortfalls.get(0)));
        }
        List<String> again = new ArrayList<>(options.command());
        again.addAll(2, List.of("--seed", Long.toString(seed)));
        again.addAll(outOfTime ? List.of("--states", Integer.toString(explorer.states())) : List.of());
        List<PowercutFinding> findings = new ArrayList<>();
        for (CauseText<O> text : causes) {
            PowercutFinding finding = text.toFinding(unseen.remove(text.cause().id()), ShellCommand.of(again));
            findings.add(keep(text, finding, options.command().subList(0, 2), keeper));
        }
        scope.notes().addAll(0, shortfalls);
        scope.addStaleAcceptances(unseen);
        return new PowercutResult(
                seed,
                subject,
                options.profiles(),
                PowercutResult.Calls.marks(recordings, Milestone.Kind::begins),
                PowercutResult.Calls.in(recordings),
                explorer.states(),
                followUps,
                findings,
                scope.tested(),
                scope.notes(),
                scope.untested(),
                new PowercutResult.Cost(
                        millis(RunClock.nanoTime() - start),
                        millis(explored - start - judgingNanos),
                        millis(judgingNanos),
                        millis(engineNanos),
                        options.jobs()));
    }

    /** A finding that cannot be kept is still a finding. */
    private PowercutFinding keep(
            CauseText<O> text, PowercutFinding finding, List<String> name, KeptFinding.Keeper<O> keeper) {
        KeptFinding kept = null;
        try {
            kept = KeptFinding.create(options.directory());
            String directory = kept.directory().toString();
            String reopen = ShellCommand.of(Stream.concat(name.stream(), keeper.reopening(directory).stream())
                    .toList());
            keeper.keep(text.cause().example(), kept);
            if (!text.cause().wasSeenLive()) {
                kept.writeCrash(text.cause(), scratch);
            }
            KeptTexts texts = KeptTexts.of(text, finding, directory, reopen);
            kept.finish(texts);
            return texts.finding();
        } catch (IOException | UncheckedIOException e) {
            scope.notes()
                    .add("cannot keep the finding " + finding.cause() + " in " + options.directory() + ": "
                            + Texts.explain(e));
            if (kept != null) {
                Workspace.discard(kept.directory());
            }
            return finding;
        }
    }

    private static long millis(long nanos) {
        return nanos / 1_000_000;
    }
}
