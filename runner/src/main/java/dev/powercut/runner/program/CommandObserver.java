package dev.powercut.runner.program;

import dev.powercut.oracle.SideBySide;
import dev.powercut.oracle.crash.Evidence;
import dev.powercut.oracle.crash.Observer;
import dev.powercut.oracle.crash.Probe;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.IntactOutputs;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.ProgramSubject;
import dev.powercut.oracle.program.ProgramViolation;
import dev.powercut.runner.crash.HangBudget;
import dev.powercut.runner.crash.Workplace;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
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

        boolean isWrongAfterWork() {
            return done != null && !done.isRight();
        }
    }

    /** Once so many strange results have come again with no neighbour, they are the program's. */
    private static final int MOST_RETRIES = 8;

    private final Duration timeout;
    private final Set<String> notes = new ConcurrentSkipListSet<>();
    private final List<StateRunner> runners = new ArrayList<>();
    private final HangBudget hangs;
    private final Program program;

    /** Who holds it for writing runs alone. */
    private final ReadWriteLock turns = new ReentrantReadWriteLock(true);

    private final AtomicInteger retries = new AtomicInteger(MOST_RETRIES);
    private WorkControl control = first -> true;

    private volatile boolean oneByOne;

    CommandObserver(Program program, Workplace workplace, Duration timeout, HangBudget hangs) throws IOException {
        this.hangs = hangs;
        this.program = program;
        this.timeout = timeout;
        runners.add(StateRunner.at(workplace, program, notes));
    }

    /** Adds runners until there are so many, if the system lets us. */
    void growTo(int count) throws IOException {
        while (runners.size() < count) {
            StateRunner another = first().another();
            if (another == null) {
                notes.add(
                        "states were opened one by one, since this system gives us no mount namespace (unshare --map-root-user --mount)");
                return;
            }
            runners.add(another);
        }
    }

    /** Returns whether there were others. */
    boolean shrinkToOne() throws IOException {
        boolean hadOthers = runners.size() > 1;
        while (runners.size() > 1) {
            runners.remove(1).close();
        }
        return hadOthers;
    }

    void checkWorkWith(WorkControl other) {
        control = other;
    }

    /** From now on, no two runs of the command overlap. */
    void goOneByOne() {
        oneByOne = true;
        notes.add("states were opened one by one, since " + program.judged().option()
                + " gave other results side by side");
    }

    StateRunner first() {
        return runners.get(0);
    }

    Set<String> notes() {
        return notes;
    }

    long commandNanos() {
        return runners.stream().mapToLong(StateRunner::commandNanos).sum();
    }

    void atEachRunner(Task task) {
        try {
            SideBySide.run("runner", runners.size(), number -> task.doAt(runners.get(number), number));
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
                observed.accept(probe, evidence(probe.subject(), observeBesideOthers(runner, probe)));
            }
        });
    }

    private Evidence<ProgramViolation> evidence(ProgramSubject<IntactOutputs> subject, Seen seen) {
        IntactOutputs intact = subject.baseline();
        return (first, last, followedUp) -> {
            ProgramViolation wrong =
                    subject.judge(first, last, (point, stage) -> intact.judge(program, seen.first(), point, stage));
            IntactOutputs.Done done = seen.done();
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
    private Seen observeBesideOthers(StateRunner runner, Probe<ProgramSubject<IntactOutputs>> probe)
            throws IOException {
        IntactOutputs intact = probe.subject().baseline();
        boolean alone = oneByOne || runners.size() == 1;
        Seen seen = observeHolding(alone ? turns.writeLock() : turns.readLock(), runner, probe);
        if (alone || seen.hung() || isFamiliar(seen, intact) || (!oneByOne && retries.getAndDecrement() <= 0)) {
            return seen;
        }
        Seen again = observeHolding(turns.writeLock(), runner, probe);
        if (isFamiliar(again, intact)
                || (again.first().succeeded() && !seen.first().succeeded())) {
            goOneByOne();
        }
        return again;
    }

    private Seen observeHolding(Lock lock, StateRunner runner, Probe<ProgramSubject<IntactOutputs>> probe)
            throws IOException {
        lock.lock();
        try {
            runner.build(probe.image(), probe.subject().transcript().output(probe.context()));
            Seen seen = see(probe, command -> runner.run(command, hangs.allowed(timeout), false));
            if (seen.hung()) {
                hangs.hung();
            }
            return seen;
        } finally {
            lock.unlock();
        }
    }

    private Seen see(Probe<ProgramSubject<IntactOutputs>> probe, IntactOutputs.Shell shell) throws IOException {
        CommandResult first = shell.run(program.command());
        IntactOutputs.Work work =
                probe.followUp() == 0 ? null : probe.subject().baseline().workAfter(first);
        return new Seen(first, work == null ? null : work.doIn(shell, program.command()));
    }

    /** What the command prints on an intact copy when it has run there, and the work has after it; null if anything fails. */
    @Nullable
    CommandResult outcomeOf(String work, DirectoryImage intact) throws IOException {
        first().build(intact, new byte[0]);
        CommandResult result = null;
        for (String command : List.of(program.command(), work, program.command())) {
            result = first().run(command, HangBudget.longest(timeout), true);
            if (!result.succeeded()) {
                return null;
            }
        }
        return result;
    }

    @Override
    public @Nullable Evidence<ProgramViolation> observe(Probe<ProgramSubject<IntactOutputs>> probe) {
        try {
            return hangs.isSpent()
                    ? null
                    : evidence(probe.subject(), observeHolding(turns.writeLock(), first(), probe));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Evidence<ProgramViolation> observeAfresh(Probe<ProgramSubject<IntactOutputs>> probe) {
        try {
            first().buildAfresh(probe.image(), probe.subject().transcript().output(probe.context()));
            Seen seen = see(probe, command -> first().runAfresh(command, HangBudget.longest(timeout)));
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
