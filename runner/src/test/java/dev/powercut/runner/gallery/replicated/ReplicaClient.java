package dev.powercut.runner.gallery.replicated;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Replicated;
import dev.powercut.engine.api.ThreadSafe;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;

/** The client of {@link ReplicaServer}s: {@code --set ports={each:{port}}}. It repeats only what had no effect. */
public final class ReplicaClient implements KeyValueEngine, Replicated, ThreadSafe {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Outcome(int status, byte[] value) {}

    private final List<Integer> ports;
    private final Map<Integer, Queue<Wire>> idle = new ConcurrentHashMap<>();
    private volatile int leader;

    public ReplicaClient(Path dir, Map<String, String> settings) throws IOException {
        ports = Wire.ports(settings.get("ports"));
        leader = ThreadLocalRandom.current().nextInt(ports.size());
        get(new byte[] {'?'}); // It is answered once there is a leader.
    }

    @Override
    public void put(byte[] key, byte[] value) throws IOException {
        askLeader(Wire.WRITE, key, value);
    }

    @Override
    public void delete(byte[] key) throws IOException {
        askLeader(Wire.WRITE, key, null);
    }

    @Override
    public byte[] get(byte[] key) throws IOException {
        return askLeader(Wire.READ, key, null);
    }

    @Override
    public byte[] getThrough(int node, byte[] key) throws IOException {
        return ask(ports.get(node - 1), Wire.READ_OWN_COPY, key, null).value();
    }

    private byte[] askLeader(int request, byte[] key, byte[] value) throws IOException {
        int first = leader;
        for (int i = 0; i < ports.size(); i++) {
            int member = (first + i) % ports.size();
            try {
                Outcome outcome = ask(ports.get(member), request, key, value);
                if (outcome.status() == Wire.DONE) {
                    leader = member;
                    return outcome.value();
                } else if (outcome.status() == Wire.IN_DOUBT) {
                    throw new IOException("the leader has changed");
                }
            } catch (ConnectException down) {
                // Nothing was sent.
            }
        }
        throw new IOException("there is no leader");
    }

    private Outcome ask(int port, int request, byte[] key, byte[] value) throws IOException {
        Queue<Wire> wires = idle.computeIfAbsent(port, unused -> new ConcurrentLinkedQueue<>());
        Wire wire = wires.poll();
        wire = wire == null ? Wire.to(port) : wire;
        try {
            wire.out().write(request);
            wire.out().writeUTF(new String(key, StandardCharsets.US_ASCII));
            Entry.writeBytes(wire.out(), value);
            wire.out().flush();
            Outcome outcome = new Outcome(wire.in().readByte(), Entry.readBytes(wire.in()));
            wires.add(wire);
            return outcome;
        } catch (IOException e) {
            wire.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        for (Queue<Wire> wires : idle.values()) {
            for (Wire wire : wires) {
                wire.close();
            }
        }
    }
}
