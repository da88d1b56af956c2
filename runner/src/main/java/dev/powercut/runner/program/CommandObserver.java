package dev.powercut.runner.program;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.SideBySide;
import dev.powercut.oracle.crash.Evidence;
import dev.powercut.oracle.crash.Observer;
import dev.powercut.oracle.crash.Probe;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Look;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.IntactOutputs;
import dev.powercut.oracle.program.KnownAnswers;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.ProgramSubject;
import dev.powercut.oracle.program.ProgramViolation;
import dev.powercut.runner.crash.HangBudget;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.worker.supervisor.Order;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the command of {@code --observe} or {@code --check} on crash states, with several runners side by side. */
final class CommandObserver implements Observer<ProgramSubject<IntactOutputs>, ProgramViolation>, Closeable {
    /** What one runner does, on a thread of its own. */
    interface Task {
        void doAt(StateRunner runner, int number) throws IOException;
    }

    /** Says whether the work that follows that first output still comes out as it did, on the intact copies. */
    interface WorkControl {
        boolean holds(CommandResult first) throws IOException;
    }

    /** What the command printed on a state, and what came of the work after it, if there was any. */
    private record Seen(CommandResult first, IntactOutputs.@Nullable Done done) {
        boolean hung() {
            return first.end() == CommandResult.End.HUNG
                    || (done != null
                            && Objects.requireNonNullElse(done.observed(), done.result())
                                            .end()
                                    == CommandResult.End.HUNG);
        }

        Seen withoutWords() {
            return new Seen(
                    first.withoutWords(),
                    done == null
                            ? null
                            : new IntactOutputs.Done(
                                    done.work(),
                                    done.result().withoutWords(),
                                    done.observed() == null
                                            ? null
                                            : done.observed().withoutWords()));
        }

        boolean isWrongAfterWork() {
            return done != null && !done.isRight();
        }
    }

    /** With all that the run looked at, if it was watched. */
    private record Watched(Seen seen, @Nullable List<Look> looks) {}

    /** Once so many strange results have come again with no neighbour, they are the program's. */
    private static final int MOST_RETRIES = 8;

    /** Then {@link KnownAnswers} saves no run, and each of its answers is compared with the true one. */
    private static final boolean RUNS_EVERY_STATE = Boolean.getBoolean("powercut.runEveryState");

    private final Duration timeout;
    private final Set<String> notes = new ConcurrentSkipListSet<>();
    private final List<StateRunner> runners = new ArrayList<>();
    private final HangBudget hangs;
    private final Program program;

    /** Who holds it for writing runs alone. */
    private final ReadWriteLock turns = new ReentrantReadWriteLock(true);

    private final AtomicInteger retries = new AtomicInteger(MOST_RETRIES);
    private final KnownAnswers<Seen> known = new KnownAnswers<>();
    private final boolean sharesRuns;
    private final AtomicInteger foretold = new AtomicInteger();
    private final AtomicInteger foretoldWrongly = new AtomicInteger();
    private WorkControl control = first -> true;

    private volatile boolean oneByOne;
    private volatile boolean hasBlamed;
    private boolean ownNetworks = true;

    CommandObserver(Sessions sessions, Workplace workplace, Duration timeout, HangBudget hangs) throws IOException {
        this.hangs = hangs;
        this.program = sessions.options.program();
        this.timeout = timeout;
        // A server or a worker lives on from one command to the next, with what it has read.
        sharesRuns = program.form() == Program.Form.SHELL;
        runners.add(StateRunner.at(workplace, sessions, notes));
    }

    /** Adds runners until there are so many, if the system lets us. */
    void growTo(int count) throws IOException {
        while (runners.size() < count) {
            StateRunner another = first().another(ownNetworks);
            if (another != null) {
                runners.add(another);
            } else if (!shareTheNetwork()) {
                notes.add("states were opened one by one, since this system gives us no "
                        + (ownNetworks ? "network and " : "") + "mount namespace (unshare --map-root-user --mount)");
                return;
            }
        }
    }

    /** A server's ports are fixed, so it cannot. */
    private boolean shareTheNetwork() {
        boolean can = ownNetworks && program.form() != Program.Form.CLIENTS;
        ownNetworks &= !can;
        return can;
    }

    /** For a command that gives other results beside the first runner: tries another way. False if there is none left. */
    boolean retreat() throws IOException {
        int count = runners.size();
        shrinkToOne();
        if (count > 1 && shareTheNetwork()) {
            growTo(count);
        } else if (count > 1) {
            goOneByOne();
        }
        return count > 1;
    }

    private void shrinkToOne() throws IOException {
        List<StateRunner> others = List.copyOf(runners.subList(1, runners.size()));
        runners.removeAll(others);
        SideBySide.run("runner", others.size(), number -> others.get(number).close());
    }

    int runners() {
        return runners.size();
    }

    /** Whether any state has been found wrong. */
    boolean hasBlamed() {
        return hasBlamed;
    }

    void checkWorkWith(WorkControl other) {
        control = other;
    }

    /** From now on, no two runs of the command overlap. */
    private void goOneByOne() {
        oneByOne = true;
        notes.add("states were opened one by one, since " + program.observer() + " gave other results side by side");
    }

    StateRunner first() {
        return runners.get(0);
    }

    Set<String> notes() {
        return notes;
    }

    Optional<String> noteOnSharing() {
        return Optional.of("every state was run; shared runs would have given " + foretold + " right and "
                        + foretoldWrongly + " wrong answers")
                .filter(note -> RUNS_EVERY_STATE);
    }

    long commandNanos() {
        return runners.stream().mapToLong(StateRunner::commandNanos).sum();
    }

    void atEachRunner(Task task) {
        try {
            SideBySide.run("runner", runners.size(), number -> {
                task.doAt(runners.get(number), number);
                runners.get(number).leave();
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void observeAll(
            Supplier<@Nullable Probe<ProgramSubject<IntactOutputs>>> probes,
            BiConsumer<Probe<ProgramSubject<IntactOutputs>>, Evidence<ProgramViolation>> observed) {
        atEachRunner((runner, number) -> {
            while (!hangs.isSpent()) {
                Probe<ProgramSubject<IntactOutputs>> probe = probes.get();
                if (probe == null) {
                    return;
                }
                Seen seen = sharesRuns ? known.find(givenWith(probe), probe.image()) : null;
                if (seen == null || RUNS_EVERY_STATE) {
                    Watched run = observeBesideOthers(runner, probe);
                    if (seen != null) {
                        (seen.equals(run.seen) ? foretold : foretoldWrongly).incrementAndGet();
                    }
                    seen = run.seen;
                    if (run.looks != null && !seen.hung()) {
                        known.add(givenWith(probe), probe.image(), run.looks, seen);
                    }
                }
                observed.accept(probe, evidence(probe.subject(), seen));
            }
        });
    }

    /** What a run depends on besides the directory: the work that follows, and what a check is told of the steps' output. */
    private Object givenWith(Probe<ProgramSubject<IntactOutputs>> probe) {
        boolean checks = program.check() != null;
        boolean goesOn = probe.followUp() != 0;
        return checks || goesOn
                ? List.of(probe.subject().recording(), goesOn, checks ? probe.context() : 0)
                : List.of();
    }

    private Evidence<ProgramViolation> evidence(ProgramSubject<IntactOutputs> subject, Seen seen) {
        IntactOutputs intact = subject.baseline();
        return (first, last, followedUp) -> {
            ProgramViolation wrong =
                    subject.judge(first, last, (point, stage) -> intact.judge(program, seen.first(), point, stage));
            IntactOutputs.Done done = seen.done();
            if (wrong != null) {
                hasBlamed = true;
            }
            return wrong == null
                            && followedUp
                            && done != null
                            && !done.isRight()
                            && intact.workAfter(seen.first()) != null
                    ? new ProgramViolation.WrongAfterWork(
                            first, subject.transcript().stageAt(first), seen.first(), done)
                    : wrong;
        };
    }

    /** Whether an intact copy gave the same. A check may print what it likes. */
    private boolean isFamiliar(Seen seen, IntactOutputs intact) {
        return seen.first().succeeded()
                && !seen.isWrongAfterWork()
                && (program.judged() == Program.Judged.BY_CHECK
                        || intact.afterStep().stream().anyMatch(seen.first()::printsAs));
    }

    /** Commands that share a file elsewhere disturb each other only now and then, which the intact copies may not show. */
    private Watched observeBesideOthers(StateRunner runner, Probe<ProgramSubject<IntactOutputs>> probe)
            throws IOException {
        IntactOutputs intact = probe.subject().baseline();
        boolean alone = oneByOne || runners.size() == 1;
        Watched run = observeHolding(alone ? turns.writeLock() : turns.readLock(), runner, probe);
        if (alone || run.seen.hung() || isFamiliar(run.seen, intact) || (!oneByOne && retries.getAndDecrement() <= 0)) {
            return run;
        }
        Watched again = observeHolding(turns.writeLock(), runner, probe);
        if (isFamiliar(again.seen, intact)
                || (again.seen.first().succeeded() && !run.seen.first().succeeded())) {
            goOneByOne();
        }
        return again;
    }

    private Watched observeHolding(Lock lock, StateRunner runner, Probe<ProgramSubject<IntactOutputs>> probe)
            throws IOException {
        lock.lock();
        try {
            runner.build(probe.image());
            boolean watched = sharesRuns && known.isWorthWatching();
            if (watched) {
                runner.machine().order(new Order.WatchLooks());
            }
            long began = RunClock.nanoTime();
            Seen seen = see(runner, probe, hangs.allowed(timeout)).withoutWords();
            List<Look> looks = watched ? runner.machine().order(new Order.TakeLooks()) : null;
            if (seen.hung()) {
                hangs.hung();
            } else {
                hangs.answeredIn(RunClock.nanoTime() - began);
            }
            return new Watched(seen, looks);
        } finally {
            lock.unlock();
        }
    }

    private Seen see(StateRunner runner, Probe<ProgramSubject<IntactOutputs>> probe, Duration limit)
            throws IOException {
        ProgramSubject<IntactOutputs> subject = probe.subject();
        CommandResult first = runner.observe(
                subject.recording().earlier() == null ? subject.transcript().output(probe.context()) : null, limit);
        IntactOutputs.Work work =
                probe.followUp() == 0 ? null : subject.baseline().workAfter(first);
        Seen seen = new Seen(first, work == null ? null : runner.goOn(work, first, limit));
        runner.leave();
        return seen;
    }

    /**
     * Some work to try on an intact copy.
     *
     * @param digest of the output that the copy stands for. A server that saves late leaves copies which give an older one
     */
    record Rehearsal(DirectoryImage copy, String digest, String work) {}

    /** For each, what the observer prints when it has run there and the work has after it; empty if anything fails. */
    List<Optional<CommandResult>> outcomesOf(List<Rehearsal> rehearsals) {
        List<Optional<CommandResult>> outcomes =
                new CopyOnWriteArrayList<>(Collections.nCopies(rehearsals.size(), Optional.empty()));
        AtomicInteger next = new AtomicInteger();
        Duration limit = HangBudget.longest(timeout);
        atEachRunner((runner, number) -> {
            while ((number == 0 || !oneByOne) && next.get() < rehearsals.size()) {
                int each = next.getAndIncrement();
                if (each < rehearsals.size()) {
                    runner.build(rehearsals.get(each).copy());
                    CommandResult first = runner.observe(null, limit);
                    IntactOutputs.Done done = first.succeeded()
                                    && first.digest()
                                            .equals(rehearsals.get(each).digest())
                            ? runner.goOn(
                                    new IntactOutputs.Work(rehearsals.get(each).work(), first), first, limit)
                            : null;
                    if (done != null && (program.form() != Program.Form.CLIENTS || done.isRight())) {
                        outcomes.set(each, Optional.ofNullable(done.observed()).filter(CommandResult::succeeded));
                    }
                }
            }
        });
        return outcomes;
    }

    @Override
    public @Nullable Evidence<ProgramViolation> observe(Probe<ProgramSubject<IntactOutputs>> probe) {
        try {
            return hangs.isSpent()
                    ? null
                    : evidence(probe.subject(), observeHolding(turns.writeLock(), first(), probe).seen);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Evidence<ProgramViolation> observeAfresh(Probe<ProgramSubject<IntactOutputs>> probe) {
        try {
            first().refresh();
            first().buildAfresh(probe.image());
            Seen seen = see(first(), probe, HangBudget.longest(timeout));
            return evidence(
                    probe.subject(),
                    seen.isWrongAfterWork() && !control.holds(seen.first()) ? new Seen(seen.first(), null) : seen);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            shrinkToOne();
        } finally {
            first().close();
        }
    }
}
