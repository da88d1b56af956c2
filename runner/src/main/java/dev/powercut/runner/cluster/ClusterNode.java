package dev.powercut.runner.cluster;

import static dev.powercut.oracle.CannotRunException.refuseIf;
import static java.util.Objects.requireNonNull;

import dev.powercut.engine.server.Addresses;
import dev.powercut.engine.server.Ports;
import dev.powercut.engine.shell.Patience;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.reports.powercut.TimelineEntry.Lane;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.RunningCommand;
import dev.powercut.runner.server.RunningServer;
import dev.powercut.runner.server.ServerCommand;
import dev.powercut.worker.load.EngineSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The processes of one {@code --server} command, life after life. */
final class ClusterNode {
    /** A server that does without {@code SO_REUSEADDR} leaves its own port blocked for a minute. */
    private static final Duration BLOCKED_PORT = Duration.ofSeconds(70);

    final int number;
    private final ServerCommand command;
    private final Machine machine;
    private final Path directory;
    private final Ports ports;
    private final Story story;
    private @Nullable RunningServer server;
    private long started;

    /** Its files were damaged, so it may end, and need not answer. */
    boolean isExcused;

    ClusterNode(int number, EngineSpec engine, Addresses addresses, Ports ports, Machine machine, Story story) {
        this.number = number;
        this.machine = machine;
        this.ports = ports;
        this.story = story;
        directory = Path.of(addresses.directories().get(number - 1));
        command = new ServerCommand(
                addresses.fillNodes(engine.server(), number),
                engine.ready().isEmpty() ? null : addresses.fillNodes(engine.ready(), number));
    }

    void start() {
        awaitPorts();
        started = System.nanoTime();
        server = command.startOn(machine, directory, ports);
        story.add(number, Lane.RUNS, "starts");
    }

    Duration sinceItsStart() {
        return Duration.ofNanos(System.nanoTime() - started);
    }

    private void awaitPorts() {
        for (Patience blocked = new Patience(BLOCKED_PORT); !ports.areFree(); LockSupport.parkNanos(20_000_000)) {
            refuseIf(blocked.isSpent(), this + " cannot start: another program uses its port " + ports.firstInUse());
        }
    }

    /** A start that is no part of its story. Null if it still runs after that time. */
    @Nullable
    Duration timeToEndOn(Machine other, Duration limit) {
        awaitPorts();
        long began = System.nanoTime();
        try (RunningServer trial = command.startOn(other, directory, ports)) {
            return trial.command().exitsWithin(limit) ? Duration.ofNanos(System.nanoTime() - began) : null;
        }
    }

    boolean isRunning() {
        return server != null && server.command().isAlive();
    }

    /** {@code control} is that of a {@link Deadline}. */
    void awaitReady(Duration patience, Supplier<Duration> control) throws BrokenPromise {
        RunningServer running = requireNonNull(server);
        CommandResult failure = running.awaitReady(patience);
        if (failure != null && failure.end() == CommandResult.End.HUNG && !isExcused) {
            Duration more = control.get().multipliedBy(Deadline.STARTS);
            failure = more.isZero() ? failure : running.awaitReady(more);
        }
        if (failure != null && !isExcused) {
            throw brokenBy(failure, patience);
        }
    }

    /** Throws if it was started and has ended by itself. */
    void requireAlive() throws BrokenPromise {
        CommandResult ending = server == null || isExcused ? null : server.ending();
        if (ending != null) {
            throw brokenBy(ending, Duration.ZERO);
        }
    }

    private BrokenPromise brokenBy(CommandResult end, Duration patience) {
        boolean hung = end.end() == CommandResult.End.HUNG;
        refuseIf(
                !hung && requireNonNull(server).command().isGone() && !ports.areFree(),
                this + " has ended, and another program uses its port " + ports.firstInUse());
        String what = hung ? "is not ready after " + patience.toSeconds() + " s" : "ends with status " + end.status();
        story.add(number, hung ? Lane.RUNS : Lane.DOWN, what);
        return BrokenPromise.damaged(
                hung ? "not-ready" : "node-ends",
                hung ? null : this,
                Stream.concat(Stream.of(this + " " + what), end.errors().stream())
                        .collect(Collectors.joining("\n")));
    }

    void pause() {
        requireNonNull(server).command().signal(RunningCommand.SIGSTOP);
        story.add(number, Lane.PAUSED, "is paused");
    }

    void resume() {
        requireNonNull(server).command().signal(RunningCommand.SIGCONT);
        story.add(number, Lane.RUNS, "resumes");
    }

    /** Does not wait, so that several can die at one instant. */
    void beginToKill() {
        if (server != null) {
            server.command().signal(RunningCommand.SIGKILL);
        }
    }

    void kill() {
        if (server != null) {
            server.command().kill();
            server = null;
        }
    }

    @Override
    public String toString() {
        return "node " + number;
    }
}
