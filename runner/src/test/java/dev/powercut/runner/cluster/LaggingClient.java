package dev.powercut.runner.cluster;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Replicated;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps its data in the clients' process, so that any command can stand for a node. {@code flaw} says what goes wrong. */
public final class LaggingClient implements KeyValueEngine, Replicated {
    private static final Map<ByteBuffer, byte[]> DATA = new ConcurrentHashMap<>();
    private static final AtomicInteger PUTS = new AtomicInteger();
    private static final AtomicInteger READS_OF_THE_FIRST_KEY = new AtomicInteger();
    private static final AtomicInteger STARVED_READS = new AtomicInteger();
    private static volatile ByteBuffer firstKey;
    private static volatile byte[] firstValue;

    private final String flaw;

    public LaggingClient(Path dir, Map<String, String> settings) {
        flaw = settings.get("flaw");
    }

    private void check(byte[] key) {
        if (flaw.equals("short-keys") && key.length > 100) {
            throw new IllegalArgumentException("the key is too long");
        }
    }

    @Override
    public void put(byte[] key, byte[] value) {
        check(key);
        boolean isFirst = PUTS.incrementAndGet() == 1;
        firstKey = isFirst ? ByteBuffer.wrap(key) : firstKey;
        firstValue = isFirst ? value : firstValue;
        if (!isFirst || !flaw.equals("loses-one-write")) {
            DATA.put(ByteBuffer.wrap(key), value);
        }
    }

    @Override
    public void delete(byte[] key) {
        DATA.remove(ByteBuffer.wrap(key));
    }

    @Override
    public byte[] get(byte[] key) {
        check(key);
        return DATA.get(ByteBuffer.wrap(key));
    }

    @Override
    public byte[] getThrough(int node, byte[] key) throws InterruptedException {
        if (flaw.equals("starves-once") && node == 1 && STARVED_READS.incrementAndGet() <= 14) {
            Thread.sleep(STARVED_READS.get() < 14 ? 250 : 1000);
        }
        boolean reachesTheBadReplica = flaw.equals("one-bad-replica")
                && node == 1
                && ByteBuffer.wrap(key).equals(firstKey)
                && READS_OF_THE_FIRST_KEY.incrementAndGet() % 3 != 0;
        return reachesTheBadReplica ? firstValue : get(key);
    }

    @Override
    public void close() {}
}
