package dev.powercut.worker.cluster;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.Facade;
import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Replicated;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.SideBySide;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Edit;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Shape;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.oracle.kv.Workload;
import dev.powercut.oracle.kv.WriterHistory;
import dev.powercut.worker.cluster.ClientOrder.Complaint;
import dev.powercut.worker.cluster.ClientOrder.Greeting;
import dev.powercut.worker.cluster.ClientOrder.Pace;
import dev.powercut.worker.cluster.ClientOrder.Tally;
import dev.powercut.worker.load.EngineFactory;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The writers of the one cluster that this process serves, each with a client, keys and a thread of its own. */
final class Clients {
    private static final long MOMENT_MILLIS = 20;
    private static final long TRICKLE_MILLIS = 200;
    private static final long RETRY_MILLIS = 50;

    private static @Nullable Clients current;

    private final ClientPlan plan;
    private final EngineFactory factory;
    private final AtomicInteger turn = new AtomicInteger();
    private final Connection first;
    private final List<Writer> writers = new ArrayList<>();
    private final List<Connection> readers = new ArrayList<>();
    private @Nullable Workload workload;
    volatile boolean shaken;

    // Under this object's lock.
    private Pace pace = Pace.STOP;
    private int busy;
    private long acknowledged;
    private @Nullable Finding wrong;
    private String trouble = "";
    private @Nullable Finding lagging;
    private @Nullable RuntimeException breakdown;

    private Clients(ClientPlan plan) {
        this.plan = plan;
        factory = EngineFactory.shared(plan.engine());
        first = toAnyNode();
    }

    static Clients current() {
        return requireNonNull(current);
    }

    static Greeting connect(ClientPlan plan) {
        current = current == null ? new Clients(plan) : current;
        try {
            return current.begin(current.first.engine());
        } catch (CannotRunException e) {
            throw e;
        } catch (Exception e) {
            return new Greeting(null, false, Finding.describe(e));
        }
    }

    private Connection toAnyNode() {
        return new Connection(
                () -> factory.connect(
                        plan.servers(),
                        1 + turn.getAndIncrement() % plan.servers().size()),
                plan.timeout());
    }

    private Greeting begin(KeyValueEngine engine) {
        Contract contract = Contract.of(engine, plan.promise(), plan.writers());
        Shape shape = plan.shape(contract);
        workload = new Workload(plan.seed(), shape, contract);
        int known = plan.earlier().stream()
                .mapToInt(call -> call.operation().writer() + 1)
                .max()
                .orElse(0);
        for (int i = 0; i < Math.max(known, shape.writers()); i++) {
            int number = i;
            List<WriterHistory.Call> earlier = plan.earlier().stream()
                    .filter(call -> call.operation().writer() == number)
                    .toList();
            writers.add(new Writer(i == 0 ? first : toAnyNode(), new WriterHistory(contract, earlier)));
        }
        writers.subList(0, shape.writers()).forEach(writer -> new Thread(writer, "writer").start());
        if (engine instanceof Replicated || ClientPlan.isForOneNode(plan.engine())) {
            IntStream.rangeClosed(1, plan.servers().size())
                    .forEach(node ->
                            readers.add(new Connection(() -> factory.connect(plan.servers(), node), plan.timeout())));
        }
        return new Greeting(contract, !readers.isEmpty(), "");
    }

    synchronized Tally write(Pace next, long wanted) throws InterruptedException {
        if (pace != next) {
            pace = next;
            notifyAll();
        }
        while (pace == Pace.STOP && busy > 0) {
            wait();
        }
        long end = System.nanoTime() + MOMENT_MILLIS * 1_000_000;
        while (acknowledged < wanted && wrong == null && System.nanoTime() < end) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
        if (breakdown != null) {
            throw breakdown;
        }
        return new Tally(acknowledged, wrong, trouble, lagging);
    }

    /** A client may remember what it saw since then, as ZooKeeper's does. */
    void rewind(long time) {
        for (Writer writer : writers) {
            writer.history.rewind(time);
            writer.connection.drop();
        }
        readers.forEach(Connection::drop);
    }

    List<WriterHistory.Call> calls() {
        return writers.stream()
                .flatMap(writer -> writer.history.calls().stream())
                .toList();
    }

    List<Complaint> readAll(List<Integer> nodes) throws IOException {
        List<Complaint> complaints = Collections.synchronizedList(new ArrayList<>());
        Snapshot[] ofCluster = new Snapshot[writers.size()];
        SideBySide.run("reader", writers.size(), i -> {
            Writer writer = writers.get(i);
            if (shaken) {
                writer.history.losePower();
            }
            ofCluster[i] = read(writer.history, writer.connection, 0);
            for (Finding finding : writer.history.judge(ofCluster[i])) {
                complaints.add(new Complaint(0, finding, mayPass(finding, plan.readsMayLag())));
            }
        });
        if (readers.isEmpty()
                || Stream.of(ofCluster).anyMatch(each -> !each.anomalies().isEmpty())) {
            return List.copyOf(complaints);
        }
        SideBySide.run("reader", nodes.size(), n -> {
            int node = nodes.get(n);
            for (int i = 0; i < ofCluster.length; i++) {
                WriterHistory history = writers.get(i).history;
                Snapshot ofNode = read(history, readers.get(node - 1), node);
                Finding finding = ofNode.anomalies().isEmpty()
                        ? history.compare(ofCluster[i], ofNode)
                        : history.judge(ofNode).get(0);
                if (finding != null) {
                    complaints.add(new Complaint(node, finding, mayPass(finding, true)));
                    return;
                }
            }
        });
        return List.copyOf(complaints);
    }

    private static boolean mayPass(Finding finding, boolean mayLag) {
        return finding.verdict() == Verdict.DAMAGED || (mayLag && finding.verdict() != Verdict.CORRUPT);
    }

    private static Snapshot read(WriterHistory history, Connection connection, int node) {
        try {
            KeyValueEngine engine = connection.engine();
            return history.readAll(
                    node > 0 && engine instanceof Replicated cluster
                            ? Facade.of(
                                    List.of(KeyValueEngine.class),
                                    (proxy, get, key) -> cluster.getThrough(node, (byte[]) key[0]))
                            : engine);
        } catch (Exception e) {
            return Snapshot.of(Finding.failed(null, "a client connects", e));
        }
    }

    private final class Writer implements Runnable {
        final Connection connection;
        final WriterHistory history;
        private final Queue<Operation> due = new ArrayDeque<>();

        Writer(Connection connection, WriterHistory history) {
            this.connection = connection;
            this.history = history;
        }

        @Override
        public void run() {
            try {
                while (true) {
                    rest(attempt(awaitTurn()));
                }
            } catch (InterruptedException | RuntimeException | Error e) {
                synchronized (Clients.this) {
                    breakdown = new CannotRunException(
                            e instanceof CannotRunException
                                    ? String.valueOf(e.getMessage())
                                    : "a client broke down: " + e,
                            e);
                    busy--;
                    Clients.this.notifyAll();
                }
            }
        }

        private Operation awaitTurn() throws InterruptedException {
            synchronized (Clients.this) {
                while (pace == Pace.STOP || wrong != null) {
                    Clients.this.wait();
                }
                busy++;
                while (due.isEmpty()) {
                    Operation next = requireNonNull(workload).get();
                    writers.get(next.writer()).due.add(next);
                }
                return due.element();
            }
        }

        /**
         * Returns why it failed, or null. A key is read before it is overwritten, which would hide that it was lost. That
         * also keeps a client that reaches nobody from leaving key after key in doubt.
         */
        private @Nullable String attempt(Operation operation) {
            try {
                KeyValueEngine engine = connection.engine();
                for (Edit edit : operation.writes() ? operation.edits() : List.<Edit>of()) {
                    Operation read = new Operation(
                            operation.index(),
                            operation.writer(),
                            Operation.Verb.READ,
                            List.of(new Edit(edit.key(), null)));
                    Driver.Stop stop = history.knows(edit.key()) ? perform(read, engine) : null;
                    if (stop != null) {
                        if (!stop.threw()) {
                            takeOffTheQueue(); // The answer may only lag. Whether it stays wrong shows at the end of
                            // the round.
                        }
                        return stop.finding().actual();
                    }
                }
                takeOffTheQueue();
                Driver.Stop stop = perform(operation, engine);
                return stop == null ? null : stop.finding().actual();
            } catch (CannotRunException e) {
                throw e;
            } catch (Exception e) {
                return e instanceof TimeoutException ? String.valueOf(e.getMessage()) : Finding.describe(e);
            }
        }

        private void takeOffTheQueue() {
            synchronized (Clients.this) {
                due.remove();
            }
        }

        private Driver.@Nullable Stop perform(Operation operation, KeyValueEngine engine) throws IOException {
            Driver.Stop stop = history.perform(operation, engine, shaken && history.mayLose());
            synchronized (Clients.this) {
                if (stop == null && operation.writes()) {
                    acknowledged++;
                    lagging = null;
                    connection.noteWriteTaken();
                } else if (stop != null
                        && mayPass(stop.finding(), plan.readsMayLag() || (shaken && history.mayLose()))) {
                    lagging = stop.threw() ? null : stop.finding();
                } else if (stop != null && wrong == null) {
                    wrong = stop.finding();
                }
            }
            return stop;
        }

        private void rest(@Nullable String failure) throws InterruptedException {
            synchronized (Clients.this) {
                trouble = failure == null ? trouble : failure;
                busy--;
                Clients.this.notifyAll();
                Pace before = pace;
                long millis = pace == Pace.TRICKLE ? TRICKLE_MILLIS : failure == null ? 0 : RETRY_MILLIS;
                long end = System.nanoTime() + millis * 1_000_000;
                while (pace == before && System.nanoTime() < end) {
                    TimeUnit.NANOSECONDS.timedWait(Clients.this, end - System.nanoTime());
                }
            }
        }
    }
}
