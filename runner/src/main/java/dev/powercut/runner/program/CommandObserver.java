package dev.powercut.runner.program;

import dev.powercut.oracle.SideBySide;
import dev.powercut.oracle.crash.Observer;
import dev.powercut.oracle.crash.Probe;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Program;
import dev.powercut.runner.crash.HangBudget;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the command of {@code --observe} or {@code --check} on crash states, at several stations side by side. */
final class CommandObserver implements Observer<CommandResult>, Closeable {
    /** What one station does, on a thread of its own. */
    interface Work {
        void doAt(Station station, int number) throws IOException;
    }

    /** Once so many strange results have come again with no neighbour, they are the program's. */
    private static final int MOST_RETRIES = 8;

    private final Duration timeout;
    private final Set<String> notes = new ConcurrentSkipListSet<>();
    private final List<Station> stations = new ArrayList<>();
    private final HangBudget hangs = new HangBudget();
    private final Program program;

    /** Who holds it for writing runs alone. */
    private final ReadWriteLock turns = new ReentrantReadWriteLock(true);

    private final AtomicInteger retries = new AtomicInteger(MOST_RETRIES);
    private Predicate<CommandResult> isFamiliar = result -> true;
    private volatile boolean oneByOne;

    CommandObserver(Program program, Path recorded, Duration timeout) throws IOException {
        this.program = program;
        this.timeout = timeout;
        stations.add(Station.at(recorded, program, notes));
    }

    /** Adds stations until there are so many, if the system lets us. */
    void growTo(int count) throws IOException {
        while (stations.size() < count) {
            Station another = first().another();
            if (another == null) {
                notes.add(
                        "states were opened one by one, since this system gives us no mount namespace (unshare --map-root-user --mount)");
                return;
            }
            stations.add(another);
        }
    }

    /** Returns whether there were others. */
    boolean shrinkToOne() throws IOException {
        boolean hadOthers = stations.size() > 1;
        while (stations.size() > 1) {
            stations.remove(1).close();
        }
        return hadOthers;
    }

    /** Says which results an intact copy gave too. */
    void expect(Predicate<CommandResult> familiar) {
        isFamiliar = familiar;
    }

    /** From now on, no two runs of the command overlap. */
    void goOneByOne() {
        oneByOne = true;
        notes.add("states were opened one by one, since " + program.judged().option()
                + " gave other results side by side");
    }

    Station first() {
        return stations.get(0);
    }

    Set<String> notes() {
        return notes;
    }

    HangBudget hangs() {
        return hangs;
    }

    long commandNanos() {
        return stations.stream().mapToLong(Station::commandNanos).sum();
    }

    void atEachStation(Work work) {
        try {
            SideBySide.run("station", stations.size(), number -> work.doAt(stations.get(number), number));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void observeAll(
            Supplier<@Nullable Probe<CommandResult>> probes, BiConsumer<Probe<CommandResult>, CommandResult> observed) {
        atEachStation((station, number) -> {
            while (!hangs.isSpent()) {
                Probe<CommandResult> probe = probes.get();
                if (probe == null) {
                    return;
                }
                observed.accept(probe, observeBesideOthers(station, probe));
            }
        });
    }

    /** Commands that share a file elsewhere disturb each other only now and then, which the intact copies may not show. */
    private CommandResult observeBesideOthers(Station station, Probe<CommandResult> probe) throws IOException {
        boolean alone = oneByOne || stations.size() == 1;
        CommandResult result = observeHolding(alone ? turns.writeLock() : turns.readLock(), station, probe);
        if (alone
                || result.end() == CommandResult.End.HUNG
                || isFamiliar.test(result)
                || (!oneByOne && retries.getAndDecrement() <= 0)) {
            return result;
        }
        CommandResult again = observeHolding(turns.writeLock(), station, probe);
        if (again.succeeded() && (isFamiliar.test(again) || !result.succeeded())) {
            goOneByOne();
        }
        return again;
    }

    private CommandResult observeHolding(Lock lock, Station station, Probe<CommandResult> probe) throws IOException {
        lock.lock();
        try {
            return observeAt(station, probe);
        } finally {
            lock.unlock();
        }
    }

    private CommandResult observeAt(Station station, Probe<CommandResult> probe) throws IOException {
        CommandResult result = station.run(probe, hangs.allowed(timeout), false);
        if (result.end() == CommandResult.End.HUNG) {
            hangs.hung();
        }
        return result;
    }

    @Override
    public @Nullable CommandResult observe(Probe<CommandResult> probe) {
        try {
            return hangs.isSpent() ? null : observeAt(first(), probe);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public CommandResult observeAfresh(Probe<CommandResult> probe) {
        try {
            return first().runAfresh(probe, timeout);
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
