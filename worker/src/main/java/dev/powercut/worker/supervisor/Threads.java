package dev.powercut.worker.supervisor;

import static java.util.Objects.requireNonNull;

import dev.powercut.worker.calls.Caller;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.RawFiles;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.Halt;
import dev.powercut.worker.ptrace.Halts;
import dev.powercut.worker.ptrace.Tracee;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The living threads of one machine, and the command that each belongs to. */
public final class Threads {
    /** In place of a command's number. */
    public static final int ALL = -1;

    static final int SIGKILL = 9;

    private static final class Command {
        final int number;
        final int firstProcess;
        final List<OutputPump.Pipe> pipes;
        final Set<Integer> threads = new LinkedHashSet<>();
        boolean killed;

        Command(int number, int firstProcess, List<OutputPump.Pipe> pipes) {
            this.number = number;
            this.firstProcess = firstProcess;
            this.pipes = pipes;
        }
    }

    private final Halts halts;
    private final RawFiles files;
    private final Outbox outbox;
    private final Map<Integer, Caller> callers = new LinkedHashMap<>();
    private final Map<Integer, Command> owners = new HashMap<>();
    private final Deque<Command> commands = new ArrayDeque<>();

    /** Children that stopped before we were told of their birth. */
    private final Set<Integer> early = new HashSet<>();

    Threads(Halts halts, RawFiles files, Outbox outbox) {
        this.halts = halts;
        this.files = files;
        this.outbox = outbox;
    }

    Collection<Caller> all() {
        return callers.values();
    }

    void begin(int number, Tracee first, List<OutputPump.Pipe> pipes) {
        commands.add(new Command(number, first.id, pipes));
        add(new Caller(first, null), commands.getLast());
    }

    private Caller add(Caller caller, @Nullable Command command) {
        callers.put(caller.tracee.id, caller);
        if (command != null) {
            owners.put(caller.tracee.id, command);
            command.threads.add(caller.tracee.id);
        }
        if (command == null || command.killed) {
            caller.tracee.kill();
        }
        return caller;
    }

    /** For a thread that has stopped. */
    Caller get(int id) {
        Caller caller = callers.get(id);
        if (caller != null) {
            return caller;
        }
        String status = files.head("/proc/" + id + "/status");
        int process = (int) RawFiles.field(status, "Tgid", 10);
        int parent = process == id ? (int) RawFiles.field(status, "PPid", 10) : process;
        early.add(id);
        // A parent that was killed in its fork has left no word.
        return add(
                new Caller(new Tracee(halts, id), callers.get(parent)),
                owners.getOrDefault(parent, commands.peekLast()));
    }

    void born(Caller parent, int child) {
        if (child != 0 && !early.remove(child)) {
            add(new Caller(new Tracee(halts, child), parent), owners.get(parent.tracee.id));
        }
    }

    /** A thread that calls {@code execve} takes over its process's id, and the others go without a word for it. */
    Caller replaced(Caller leader, int formerId) {
        Caller former = formerId == leader.tracee.id ? null : callers.get(formerId);
        if (former == null) {
            return leader;
        }
        remove(former);
        leader.ended();
        return add(new Caller(new Tracee(halts, leader.tracee.id), former), owners.get(leader.tracee.id));
    }

    /** @param beforeNotice posts what must come before the news that a command has ended */
    void ended(Halt death, Runnable beforeNotice) {
        Caller caller = callers.get(death.thread());
        if (caller == null) {
            early.add(death.thread());
            return;
        }
        Command command = remove(caller);
        if (command == null || (death.thread() != command.firstProcess && !command.threads.isEmpty())) {
            return;
        }
        beforeNotice.run();
        command.pipes.forEach(OutputPump.Pipe::drain);
        Notice.Exited exit = new Notice.Exited(command.number, death.exitStatus(), namesIn(command));
        if (death.thread() == command.firstProcess && command.threads.isEmpty()) {
            outbox.post(exit);
        } else if (death.thread() == command.firstProcess) {
            outbox.send(exit);
        }
        if (command.threads.isEmpty()) {
            command.pipes.forEach(OutputPump.Pipe::close);
            commands.remove(command);
            outbox.send(new Notice.Gone(command.number));
        }
    }

    private @Nullable Command remove(Caller caller) {
        caller.ended();
        callers.remove(caller.tracee.id);
        Command command = owners.remove(caller.tracee.id);
        if (command != null) {
            command.threads.remove(caller.tracee.id);
        }
        return command;
    }

    private List<String> namesIn(Command command) {
        return command.threads.isEmpty()
                ? List.of()
                : processesOf(command.number).stream()
                        .map(process -> files.head("/proc/" + process + "/comm").strip())
                        .toList();
    }

    List<Integer> processesOf(int command) {
        return threadsOf(command)
                .map(Tracee::process)
                .filter(id -> id != 0)
                .distinct()
                .toList();
    }

    void signal(int command, int signal) {
        if (signal == SIGKILL) {
            commands.forEach(each -> each.killed |= command == ALL || each.number == command);
            threadsOf(command).forEach(Tracee::kill);
        } else {
            processesOf(command).forEach(process -> Linux.call(SystemCall.KILL, process, signal));
        }
    }

    private Stream<Tracee> threadsOf(int command) {
        return commands.stream()
                .filter(each -> command == ALL || each.number == command)
                .flatMap(each -> each.threads.stream())
                .map(id -> requireNonNull(callers.get(id)).tracee);
    }

    Stream<OutputPump.Pipe> pipes() {
        return commands.stream().flatMap(command -> command.pipes.stream());
    }
}
