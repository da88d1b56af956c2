package dev.powercut.runner.process;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.reports.Texts;
import dev.powercut.worker.calls.Rules;
import dev.powercut.worker.protocol.Job;
import dev.powercut.worker.protocol.MessageCodec;
import dev.powercut.worker.supervisor.Notice;
import dev.powercut.worker.supervisor.Order;
import dev.powercut.worker.supervisor.Plan;
import dev.powercut.worker.supervisor.Request;
import dev.powercut.worker.supervisor.Supervise;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * This process's line to the supervisor: the one worker that makes raw system calls for it, and that starts, watches
 * and ends all the user's commands. It is started when it is first needed, and ends when we do, and they with it.
 */
public final class Supervisor {
    private static @Nullable CompletableFuture<Supervisor> current;

    /** For the findings that are kept after Ctrl-C, which has ended the other. */
    private static @Nullable Supervisor afterSignal;

    private final Worker worker;
    private final OutputStream requests;
    private final Map<Integer, Machine> machines = new ConcurrentHashMap<>();
    private final Map<Long, CompletableFuture<Object>> awaited = new ConcurrentHashMap<>();
    private final AtomicLong lastTicket = new AtomicLong();
    private volatile @Nullable String end;

    private Supervisor(Worker worker) {
        this.worker = worker;
        String descriptors = "/proc/" + worker.start() + "/fd/";
        int[] pipes = worker.call(new Supervise(), Worker.PATIENCE).orCannotRun("start the supervisor");
        try {
            requests = new FileOutputStream(descriptors + pipes[0]);
            DataInputStream notices =
                    new DataInputStream(new BufferedInputStream(new FileInputStream(descriptors + pipes[1]), 1 << 16));
            Thread reader = new Thread(() -> readAll(notices), "supervisor-notices");
            reader.setDaemon(true);
            reader.start();
        } catch (IOException e) {
            throw new CannotRunException("cannot reach the supervisor through /proc: " + Texts.explain(e), e);
        }
    }

    /** Has it start while the caller does something else. */
    @SuppressWarnings("FutureReturnValueIgnored") // Whoever needs it learns of a failure.
    public static void startEarly() {
        starting();
    }

    private static synchronized CompletableFuture<Supervisor> starting() {
        if (current == null || current.isCompletedExceptionally() || (current.isDone() && current.join().end != null)) {
            current = CompletableFuture.supplyAsync(
                    () -> new Supervisor(new Worker(
                            jvm().withClassArchive("supervisor", worker -> new Supervisor(worker).rehearse()))),
                    task -> {
                        Thread starter = new Thread(task, "supervisor-start");
                        starter.setDaemon(true);
                        starter.start();
                    });
        }
        return current;
    }

    private static WorkerJvm jvm() {
        WorkerJvm jvm = WorkerJvm.standard().shortLived().withOptions("-Xmn8m");
        // From JDK 24 on, loading a native library warns without it.
        return Runtime.version().feature() >= 24 ? jvm.withOptions("--enable-native-access=ALL-UNNAMED") : jvm;
    }

    /** A small recording, which loads the classes that most need. */
    private void rehearse() {
        try (Workspace place = Workspace.temporary()) {
            Rules rules = new Rules(RawNames.of(place.root()), List.of(), true, List.of(), List.of(), Set.of(), null);
            try (Machine machine = new Machine(
                    this, new Plan(rules.recorded(new Rules.Recorded(0L, false, false)), Map.of(), false))) {
                UserCommand.of("echo a > a; sync a; mv a b; cat b; chmod 600 b; rm b", place.root())
                        .runOn(machine, Worker.PATIENCE);
                machine.order(new Order.ReportOutside(Set.of()));
            }
        }
    }

    static Supervisor get() {
        if (!Shutdown.isInAnAction()) {
            return await(starting());
        }
        afterSignal = afterSignal == null ? new Supervisor(new Worker(jvm())) : afterSignal;
        return afterSignal;
    }

    /** For a short job that needs raw system calls. */
    @SuppressWarnings("unchecked") // The job's type says what it answers.
    public static <R> R call(Job<Void, R> job) {
        return (R) await(get().ask(0, (Record) job));
    }

    static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            Shutdown.awaitIfUnderWay();
            Throwable cause = requireNonNull(e.getCause());
            throw new CannotRunException(Texts.plain(String.valueOf(cause.getMessage())), cause);
        } catch (InterruptedException e) {
            throw CannotRunException.interrupted(e);
        }
    }

    /** Returns its number. */
    int add(Machine machine) {
        int number = (int) lastTicket.incrementAndGet();
        machines.put(number, machine);
        return number;
    }

    void remove(int machine) {
        machines.remove(machine);
    }

    /** The path by which we can open one of its descriptors. */
    String handle(int descriptor) {
        return "/proc/" + worker.start() + "/fd/" + descriptor;
    }

    CompletableFuture<Object> ask(int machine, Record content) {
        long ticket = lastTicket.incrementAndGet();
        CompletableFuture<Object> answer = new CompletableFuture<>();
        awaited.put(ticket, answer);
        send(new Request(machine, ticket, content));
        if (end != null) {
            answer.completeExceptionally(new IOException(end));
        }
        return answer;
    }

    void send(Request request) {
        try {
            MessageCodec.write(requests, request);
        } catch (IOException dead) {
            // The reader tells everybody.
        }
    }

    private void readAll(DataInputStream notices) {
        try (notices) {
            while (true) {
                Notice.Batch batch = MessageCodec.read(notices, Notice.Batch.class);
                Machine machine = machines.get(batch.machine());
                for (Record notice : batch.notices()) {
                    if (notice instanceof Notice.Answered answered) {
                        complete(answered);
                    } else if (machine != null) {
                        machine.accept(notice);
                    }
                }
            }
        } catch (IOException ended) {
            // A terminal's Ctrl-C reaches it too, perhaps before it reaches us.
            Shutdown.awaitIfItEnded(worker.awaitEnd());
            String problem = "the supervisor has ended: " + worker.lastOutput();
            end = problem;
            machines.values().forEach(machine -> machine.accept(new Notice.Broke(problem)));
            awaited.values().forEach(answer -> answer.completeExceptionally(new IOException(problem)));
        }
    }

    private void complete(Notice.Answered answered) {
        CompletableFuture<Object> answer = requireNonNull(awaited.remove(answered.ticket()));
        if (answered.value() == null) {
            answer.completeExceptionally(new IOException(answered.problem()));
        } else {
            answer.complete(answered.value());
        }
    }
}
