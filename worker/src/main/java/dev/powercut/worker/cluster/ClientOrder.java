package dev.powercut.worker.cluster;

import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.WriterHistory;
import dev.powercut.worker.protocol.Job;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the runner asks of the clients. None waits for long, so that it can keep an eye on the nodes. */
public sealed interface ClientOrder<R> extends Job<Void, R> {
    /** How fast the writers go. A trickle overwrites little of what a fault may have harmed. */
    enum Pace {
        STOP,
        TRICKLE,
        FULL
    }

    /**
     * Something that is wrong.
     *
     * @param node the one that was asked, or 0 for the cluster
     * @param mayPass whether time may heal it
     */
    record Complaint(int node, Finding finding, boolean mayPass) {}

    /**
     * How far the writers are.
     *
     * @param wrong the first wrong answer
     * @param trouble the last failure of a call
     * @param lagging if that was an answer which may only lag, and no write has been taken since
     */
    record Tally(
            long acknowledged,
            @Nullable Finding wrong,
            String trouble,
            @Nullable Finding lagging) {}

    /** The engine's contract once it could be opened, or else the {@code trouble}. */
    record Greeting(@Nullable Contract contract, boolean readsThroughNodes, String trouble) {}

    /** Tries once. It comes before the other orders. */
    record Connect(ClientPlan plan) implements ClientOrder<Greeting> {
        @Override
        public Greeting run(Consumer<Void> progress) {
            return Clients.connect(plan);
        }
    }

    /** Answers when so many writes have been acknowledged in all, or after a moment. At a stop, no call is under way. */
    record Write(Pace pace, long acknowledged) implements ClientOrder<Tally> {
        @Override
        public Tally run(Consumer<Void> progress) throws InterruptedException {
            return Clients.current().write(pace, acknowledged);
        }
    }

    /** A node is about to lose power, or else the cluster has settled again. */
    record Shake(boolean shaken) implements ClientOrder<Boolean> {
        @Override
        public Boolean run(Consumer<Void> progress) {
            Clients.current().shaken = shaken;
            return true;
        }
    }

    /** After a stop: reads every key once, through the cluster and through each of those nodes. */
    record ReadAll(List<Integer> nodes) implements ClientOrder<List<Complaint>> {
        @Override
        public List<Complaint> run(Consumer<Void> progress) throws IOException {
            return Clients.current().readAll(nodes);
        }
    }

    /** After a stop: the cluster is to start from what its disks held at that time. */
    record Rewind(long time) implements ClientOrder<Boolean> {
        @Override
        public Boolean run(Consumer<Void> progress) {
            Clients.current().rewind(time);
            return true;
        }
    }

    record ListCalls() implements ClientOrder<List<WriterHistory.Call>> {
        @Override
        public List<WriterHistory.Call> run(Consumer<Void> progress) {
            return Clients.current().calls();
        }
    }
}
