import dev.powercut.engine.api.*;
import java.nio.file.Path;
import java.util.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.*;
import org.apache.kafka.common.utils.*;
import org.apache.kafka.server.storage.log.FetchIsolation;
import org.apache.kafka.server.util.KafkaScheduler;
import org.apache.kafka.storage.internals.log.*;
import org.apache.kafka.storage.log.metrics.BrokerTopicStats;

/** One compacted partition under a broker's log manager, with flush.messages=1 and small segments. */
public class KafkaLog implements KeyValueEngine, Compactable {
    private static final TopicPartition PARTITION = new TopicPartition("kv", 0);
    private final Map<String, byte[]> values = new HashMap<>();
    private final KafkaScheduler scheduler = new KafkaScheduler(1);
    private final LogManager manager;
    private final UnifiedLog log;

    public KafkaLog(Path dir) throws Exception {
        var config = new LogConfig(Map.of("flush.messages", 1, "cleanup.policy", "compact", "min.cleanable.dirty.ratio", 0.0,
                "internal.segment.bytes", 32768, "segment.index.bytes", 4096, "file.delete.delay.ms", 0));
        var cleaner = new CleanerConfig(1, 1 << 20, 0.9, 1 << 17, 1 << 20, Double.MAX_VALUE, 20, true);
        scheduler.startup();
        manager = new LogManager(List.of(dir.toFile()), List.of(), resource -> new Properties(), config, cleaner, 1, 60_000, 100,
                60_000, 60_000, 60_000, new ProducerStateManagerConfig(60_000, false), 60_000, scheduler, new BrokerTopicStats(),
                new LogDirFailureChannel(1), Time.SYSTEM, false, 0, LogCleaner::new);
        try {
            manager.startup(Set.of(PARTITION.topic()));
            log = manager.getOrCreateLog(PARTITION, Optional.empty());
            for (long next = log.logStartOffset(); next < log.logEndOffset(); ) {
                long from = next;
                for (var batch : log.read(next, 1 << 20, FetchIsolation.LOG_END, true).records.batches()) {
                    batch.ensureValid();
                    for (var r : batch) values.put(Utils.utf8(r.key()), Utils.toNullableArray(r.value()));
                    next = batch.nextOffset();
                }
                if (next == from) throw new IllegalStateException("nothing to read at offset " + next);
            }
        } catch (Exception e) {
            close();
            throw e;
        }
    }

    public void put(byte[] key, byte[] value) throws Exception {
        log.appendAsLeader(MemoryRecords.withRecords(Compression.NONE, new SimpleRecord(key, value)), 0);
        log.updateHighWatermark(log.logEndOffset());
        values.put(new String(key), value);
    }

    public byte[] get(byte[] key) { return values.get(new String(key)); }

    public void delete(byte[] key) throws Exception { put(key, null); }

    /** Gives the cleaner's own thread time to work. */
    public void compact() throws Exception { Thread.sleep(200); }

    public void close() throws Exception {
        scheduler.shutdown();
        manager.shutdown();
    }
}
