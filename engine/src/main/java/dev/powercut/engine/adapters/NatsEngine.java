package dev.powercut.engine.adapters;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Replicated;
import dev.powercut.engine.api.Settings;
import dev.powercut.engine.api.ThreadSafe;
import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamOptions;
import io.nats.client.KeyValue;
import io.nats.client.KeyValueManagement;
import io.nats.client.KeyValueOptions;
import io.nats.client.Nats;
import io.nats.client.Options;
import io.nats.client.api.KeyValueConfiguration;
import io.nats.client.api.KeyValueEntry;
import io.nats.client.api.StorageType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A client of a JetStream key-value bucket that has a replica on each server. NATS lets any replica answer a read, so
 * reads may lag, and {@link #getThrough} reaches each replica only by chance.
 */
@SuppressWarnings("try") // Its close may be interrupted.
public final class NatsEngine implements KeyValueEngine, Replicated, ThreadSafe {
    private static final String BUCKET = "powercut";
    private static final int MOST_REPLICAS = 5;
    private static final int NO_SUCH_STREAM = 10_059;
    private static final int SETTLING_MILLIS = 3000;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Connection connection;
    private final KeyValue bucket;

    public NatsEngine(Path dir, Map<String, String> given)
            throws IOException, InterruptedException, JetStreamApiException {
        String[] servers = new Settings(given, "servers").text("servers", "").split("\\s*,\\s*", -1);
        // A client that reconnects would send again what it has buffered.
        connection = Nats.connect(Options.builder()
                .server(servers[ThreadLocalRandom.current().nextInt(servers.length)])
                .noReconnect()
                .errorListener(new ErrorListener() {})
                .build());
        try {
            KeyValueOptions options = KeyValueOptions.builder(
                            JetStreamOptions.builder().requestTimeout(PATIENCE).build())
                    .build();
            bucket = openOrCreate(connection, options, Math.min(servers.length, MOST_REPLICAS));
        } catch (IOException | JetStreamApiException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** A bucket that has vanished comes back empty, which the reads then show. */
    private static KeyValue openOrCreate(Connection connection, KeyValueOptions options, int replicas)
            throws IOException, InterruptedException, JetStreamApiException {
        KeyValueManagement buckets = connection.keyValueManagement(options);
        if (!exists(buckets)) {
            // To create it a second time can leave it without a leader, and a new leader may not know of it at once.
            synchronized (NatsEngine.class) {
                Thread.sleep(replicas > 1 ? SETTLING_MILLIS : 0);
                if (!exists(buckets)) {
                    buckets.create(KeyValueConfiguration.builder()
                            .name(BUCKET)
                            .storageType(StorageType.File)
                            .replicas(replicas)
                            .build());
                }
            }
        }
        return connection.keyValue(BUCKET, options);
    }

    private static boolean exists(KeyValueManagement buckets) throws IOException, JetStreamApiException {
        try {
            buckets.getStatus(BUCKET);
            return true;
        } catch (JetStreamApiException e) {
            if (e.getApiErrorCode() != NO_SUCH_STREAM) {
                throw e;
            }
            return false;
        }
    }

    /** A key may hold only letters, digits and a few signs. */
    private static String nameOf(byte[] key) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(key);
    }

    @Override
    public void put(byte[] key, byte[] value) throws IOException, JetStreamApiException {
        bucket.put(nameOf(key), value);
    }

    @Override
    public void delete(byte[] key) throws IOException, JetStreamApiException {
        bucket.delete(nameOf(key));
    }

    @Override
    public byte @Nullable [] get(byte[] key) throws IOException, JetStreamApiException {
        KeyValueEntry entry = bucket.get(nameOf(key));
        return entry == null ? null : Objects.requireNonNullElse(entry.getValue(), new byte[0]);
    }

    @Override
    public byte @Nullable [] getThrough(int node, byte[] key) throws IOException, JetStreamApiException {
        return get(key);
    }

    @Override
    public void close() throws InterruptedException {
        connection.close();
    }
}
