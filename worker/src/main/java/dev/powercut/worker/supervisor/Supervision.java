package dev.powercut.worker.supervisor;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.trace.Intent;
import dev.powercut.worker.calls.Caller;
import dev.powercut.worker.calls.Calls;
import dev.powercut.worker.calls.Footprint;
import dev.powercut.worker.calls.Host;
import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.RawFiles;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.Halt;
import dev.powercut.worker.ptrace.Halts;
import dev.powercut.worker.ptrace.Ptrace;
import dev.powercut.worker.ptrace.Tracee;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** One machine, as the supervisor sees it. Its thread waits for a process to stop or end, deals with that, and waits again. */
final class Supervision implements Host {
    private static final int WRITE_ONLY = 1;

    final Threads threads;
    final Calls calls;

    private final Switchboard shared;
    private final Outbox outbox;
    private final Halts halts = new Halts();
    private final RawFiles files = new RawFiles();
    private final Starter starter;
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final BlockingQueue<Intent.Answer> answers = new LinkedBlockingQueue<>();
    private boolean closed;

    Supervision(Plan plan, Switchboard shared, Outbox outbox) throws IOException {
        this.shared = shared;
        this.outbox = outbox;
        starter = new Starter(halts, plan, files);
        threads = new Threads(halts, files, outbox);
        calls = new Calls(this, plan.rules(), plan.covers().isEmpty() ? "" : "/proc/" + starter.id() + "/root");
        try {
            starter.install(calls.filter());
        } catch (IOException e) {
            starter.end();
            throw e;
        }
    }

    void run() throws IOException {
        starter.sleep();
        while (!closed) {
            Halt halt = halts.next();
            if (halt.thread() != starter.id()) {
                handle(halt);
            } else if (halt.isDeath()) {
                throw new IOException("a command has killed the process that started it");
            } else {
                for (Runnable task = tasks.poll(); task != null && !closed; task = tasks.poll()) {
                    task.run();
                }
                if (!closed) {
                    starter.sleep();
                }
            }
        }
    }

    private void handle(Halt halt) {
        if (halt.isDeath()) {
            threads.ended(halt, calls::catchUp);
            return;
        }
        Caller caller = threads.get(halt.thread());
        Tracee tracee = caller.tracee;
        switch (halt.event()) {
            case Ptrace.EVENT_SECCOMP -> calls.entered(caller);
            case Ptrace.EVENT_FORK, Ptrace.EVENT_VFORK, Ptrace.EVENT_CLONE -> {
                threads.born(caller, tracee.eventMessage());
                tracee.resume();
            }
            case Ptrace.EVENT_EXEC ->
                threads.replaced(caller, tracee.eventMessage()).tracee.resume();
            default -> {
                if (halt.isCallStop()) {
                    tracee.returned();
                } else if (halt.isGroupStop()) {
                    tracee.listen();
                } else {
                    tracee.resume(halt.event() == 0 ? halt.signal() : 0);
                }
            }
        }
    }

    int[] start(int command, Launch launch) throws IOException {
        Starter.Child child = starter.fork(launch);
        List<OutputPump.Pipe> pipes = new ArrayList<>();
        int input = child.input() == null ? -1 : files.open(child.input(), WRITE_ONLY);
        try {
            pipes.add(shared.pump.open(
                    files, child.output(), bytes -> outbox.send(new Notice.Printed(command, false, bytes))));
            if (child.errors() != null) {
                pipes.add(shared.pump.open(
                        files, child.errors(), bytes -> outbox.send(new Notice.Printed(command, true, bytes))));
            }
            if (calls.watchesLooks()) {
                child.puppet().install(Footprint.filter());
            }
            child.puppet().become(launch.words(), Starter.environmentOf(launch));
        } catch (IOException e) {
            child.puppet().end();
            pipes.forEach(OutputPump.Pipe::close);
            Linux.call(SystemCall.CLOSE, input);
            throw e;
        }
        threads.begin(command, child.puppet().tracee, pipes);
        return new int[] {child.puppet().tracee.id, input};
    }

    /** From any thread. */
    void order(long ticket, Order<?> order) {
        enqueue(() -> {
            Notice.Answered answer;
            try {
                answer = new Notice.Answered(ticket, order.carryOut(this), "");
            } catch (IOException e) {
                answer = new Notice.Answered(ticket, null, String.valueOf(e.getMessage()));
            }
            if (ticket != 0) {
                outbox.send(answer);
            }
        });
    }

    /** From any thread. */
    void answer(Intent.Answer answer) {
        answers.add(answer);
    }

    private synchronized void enqueue(Runnable task) {
        if (!closed) {
            tasks.add(task);
            starter.wake();
        }
    }

    void close() {
        threads.signal(Threads.ALL, Threads.SIGKILL);
        while (!threads.all().isEmpty()) {
            handle(halts.next());
        }
        calls.close();
        synchronized (this) {
            closed = true;
        }
        starter.end();
    }

    @Override
    public void post(Record notice) {
        outbox.post(notice);
    }

    @Override
    public Intent.Answer ask(Intent intent) {
        outbox.send(intent);
        try {
            return answers.take();
        } catch (InterruptedException e) {
            throw CannotRunException.interrupted(e);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It only hands the task on.
    public void later(long nanos, Runnable task) {
        shared.clock.schedule(() -> enqueue(task), nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public Collection<Caller> callers() {
        return threads.all();
    }

    @Override
    public boolean isOutput(FileStatus.Id pipe) {
        return threads.pipes().anyMatch(each -> each.id.equals(pipe));
    }

    @Override
    public void drainOutput() {
        threads.pipes().forEach(OutputPump.Pipe::drain);
    }
}
