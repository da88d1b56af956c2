package dev.powercut.engine.adapters;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Replicated;
import dev.powercut.engine.api.Settings;
import dev.powercut.engine.api.ThreadSafe;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.jspecify.annotations.Nullable;

/** A client of ZooKeeper, with a znode for each key. A session sees its own writes, and all from before its start. */
@SuppressWarnings("try") // Its close may be interrupted.
public final class ZooKeeperEngine implements KeyValueEngine, Replicated, ThreadSafe {
    private static final int SESSION_MILLIS = 30_000;
    private static final int CONNECT_SECONDS = 5;

    /** The library asks whether it holds null, which {@code List.of} does not allow. */
    private static final List<ACL> OPEN =
            Collections.singletonList(new ACL(ZooDefs.Perms.ALL, new Id("world", "anyone")));

    private final List<String> servers;
    private final ZooKeeper session;
    private final Map<Integer, ZooKeeper> sessionsByNode = new ConcurrentHashMap<>();

    public ZooKeeperEngine(Path dir, Map<String, String> given) throws IOException, InterruptedException {
        servers = List.of(new Settings(given, "connect").text("connect", "").split("\\s*,\\s*", -1));
        // Given them all, the library would wait for many seconds on one that is paused.
        session = connect(servers.get(ThreadLocalRandom.current().nextInt(servers.size())));
    }

    private static ZooKeeper connect(String server) throws IOException, InterruptedException {
        CountDownLatch connected = new CountDownLatch(1);
        ZooKeeper session = new ZooKeeper(server, SESSION_MILLIS, event -> {
            if (event.getState() == Watcher.Event.KeeperState.SyncConnected) {
                connected.countDown();
            }
        });
        try {
            if (!connected.await(CONNECT_SECONDS, TimeUnit.SECONDS)) {
                throw new IOException("no session with " + server);
            }
            return session;
        } catch (IOException | InterruptedException e) {
            session.close();
            throw e;
        }
    }

    private static String pathOf(byte[] key) {
        return "/key-" + URLEncoder.encode(new String(key, US_ASCII), US_ASCII);
    }

    @Override
    public void put(byte[] key, byte[] value) throws KeeperException, InterruptedException {
        try {
            session.setData(pathOf(key), value, -1);
        } catch (KeeperException.NoNodeException absent) {
            session.create(pathOf(key), value, OPEN, CreateMode.PERSISTENT);
        }
    }

    @Override
    public void delete(byte[] key) throws KeeperException, InterruptedException {
        try {
            session.delete(pathOf(key), -1);
        } catch (KeeperException.NoNodeException absent) {
            // That is as it should be.
        }
    }

    @Override
    public byte @Nullable [] get(byte[] key) throws KeeperException, InterruptedException {
        return read(session, key);
    }

    /** A server answers every read from its own copy. */
    @Override
    public synchronized byte @Nullable [] getThrough(int node, byte[] key)
            throws IOException, KeeperException, InterruptedException {
        ZooKeeper known = sessionsByNode.get(node);
        ZooKeeper through = known != null ? known : connect(servers.get(node - 1));
        sessionsByNode.put(node, through);
        return read(through, key);
    }

    private static byte @Nullable [] read(ZooKeeper from, byte[] key) throws KeeperException, InterruptedException {
        try {
            return from.getData(pathOf(key), false, null);
        } catch (KeeperException.NoNodeException absent) {
            return null;
        }
    }

    @Override
    public synchronized void close() throws InterruptedException {
        session.close();
        for (ZooKeeper other : sessionsByNode.values()) {
            other.close();
        }
    }
}
