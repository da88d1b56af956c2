package dev.powercut.runner.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.engine.server.Ports;
import dev.powercut.engine.shell.OutputTail;
import dev.powercut.engine.shell.Patience;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.RunningCommand;
import dev.powercut.runner.process.UserCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One life of a server. Once it is closed, none of its processes is left. */
public final class RunningServer implements AutoCloseable {
    private static final long SHORTEST_PAUSE_NANOS = 2_000_000;
    private static final long LONGEST_PAUSE_NANOS = 100_000_000;

    /** Asking costs a process, so a server that does not listen on its port is asked only so often. */
    private static final Duration RARELY = Duration.ofMillis(500);

    /** A line of {@code /proc/PID/maps}: System V memory, or POSIX memory that still has its name. */
    private static final Pattern SHARED_MEMORY = Pattern.compile("(?m) /SYSV\\w+| /dev/shm/[^/ \n]+$");

    private final Machine machine;
    private final Ports ports;
    private final @Nullable UserCommand ready;
    private final boolean hasPort;
    private final OutputTail output = new OutputTail();
    private final RunningCommand command;

    RunningServer(Machine machine, Ports ports, UserCommand server, @Nullable UserCommand ready) {
        this.machine = machine;
        this.ports = ports;
        this.ready = ready;
        hasPort = server.script().contains(ports.fill("{port}")) || Ports.areMentionedIn(server.script());
        command = server.startOn(machine, output::add, output::add);
    }

    /** For signals. */
    public RunningCommand command() {
        return command;
    }

    /** Null once it is ready. Otherwise it has ended, or {@code HUNG}, and the result has its last words. */
    public @Nullable CommandResult awaitReady(Duration timeout) {
        Patience patience = new Patience(timeout);
        Patience unasked = new Patience(RARELY);
        List<String> lastTry = List.of("none of its processes listens on {port}");
        boolean listens = !hasPort;
        for (long began = System.nanoTime(); !patience.isSpent(); ) {
            long pause = Math.min(SHORTEST_PAUSE_NANOS + (System.nanoTime() - began) / 8, LONGEST_PAUSE_NANOS);
            if (command.awaitExit(pause)) {
                return ending();
            }
            listens = listens || !ports.listenersAmong(command.processes()).isEmpty();
            if (ready == null && listens) {
                return null;
            } else if (ready != null && (listens || unasked.isSpent())) {
                CommandResult answer = ready.runOn(machine, timeout).result();
                if (answer.succeeded()) {
                    return ending();
                }
                lastTry = List.of(ProgramText.failure("--ready", answer, timeout));
                CannotRunException.refuseIf(answer.status() == 126 || answer.status() == 127, lastTry.get(0));
                unasked = new Patience(RARELY);
            }
        }
        return result(CommandResult.End.HUNG, 0, lastTry);
    }

    /** Null while it runs. */
    public @Nullable CommandResult ending() {
        if (command.isAlive()) {
            return null;
        }
        CannotRunException.refuseIf(
                command.status() == 0 && !command.leftRunning().isEmpty() && !command.isGone(),
                "--server must stay in the foreground, but it left a daemon and ended");
        return result(CommandResult.End.EXITED, command.status(), List.of());
    }

    private CommandResult result(CommandResult.End end, int status, List<String> more) {
        return CommandResult.of(end, status, "", true)
                .withErrors(
                        Stream.concat(output.lines().stream(), more.stream()).toList())
                .by(CommandResult.SERVER);
    }

    /** Sends SIGTERM, and kills what is left after the timeout. Returns whether it ended by itself. */
    public boolean stop(Duration timeout) {
        try {
            // A shell around it, or a child of it, would end at once, and not tidily.
            List<ProcessHandle> processes = command.processes();
            List<ProcessHandle> listeners = ports.listenersAmong(processes);
            (listeners.isEmpty() ? processes : listeners).forEach(ProcessHandle::destroy);
            Patience patience = new Patience(timeout);
            command.exitsWithin(timeout);
            while (listeners.isEmpty() && !command.isGone() && !patience.isSpent()) {
                LockSupport.parkNanos(SHORTEST_PAUSE_NANOS);
            }
            return !command.isAlive();
        } finally {
            command.kill();
        }
    }

    /** As fast as leaves nothing behind: shared memory would outlive a kill, so a server that has some is asked first. */
    @Override
    public void close() {
        if (command.isAlive() && command.processes().stream().limit(2).anyMatch(RunningServer::hasSharedMemory)) {
            stop(Duration.ofSeconds(2));
        }
        command.kill();
    }

    private static boolean hasSharedMemory(ProcessHandle process) {
        try {
            return SHARED_MEMORY
                    .matcher(Files.readString(Path.of("/proc/" + process.pid(), "maps"), ISO_8859_1))
                    .find();
        } catch (IOException ended) {
            return false;
        }
    }
}
