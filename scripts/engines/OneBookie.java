import dev.powercut.engine.api.*;
import io.netty.buffer.*;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import org.apache.bookkeeper.bookie.*;
import org.apache.bookkeeper.common.allocator.ByteBufAllocatorBuilder;
import org.apache.bookkeeper.conf.ServerConfiguration;
import org.apache.bookkeeper.discover.BookieServiceInfo;
import org.apache.bookkeeper.meta.NullMetadataBookieDriver;
import org.apache.bookkeeper.stats.NullStatsLogger;

/** One bookie with no network and no metadata store, whose ledger 1 has an entry for each change. Settings are the bookie's. */
public class OneBookie implements KeyValueEngine, Compactable, ScratchFiles {
    private final Map<String, byte[]> values = new HashMap<>();
    private final BookieImpl bookie;
    private long next;

    public OneBookie(Path dir, Map<String, String> settings) throws Exception {
        var conf = new ServerConfiguration().setAdvertisedAddress("127.0.0.1").setAllowLoopback(true)
                .setJournalDirName(dir + "/journal").setLedgerDirNames(new String[] {dir + "/ledgers"});
        Map.of("journalPreAllocSizeMB", 1, "journalRemoveFromPageCache", false, "logSizeLimit", 65536, "flushInterval", 100,
                        "dbStorage_writeCacheMaxSizeMb", 4, "dbStorage_readAheadCacheMaxSizeMb", 4)
                .forEach(conf::setProperty);
        settings.forEach(conf::setProperty);
        var stats = NullStatsLogger.INSTANCE;
        var allocator = ByteBufAllocatorBuilder.create().build();
        var metadata = new NullMetadataBookieDriver();
        var checker = BookieResources.createDiskChecker(conf);
        BookieImpl.checkDirectoryStructure(dir.resolve("journal/current").toFile());
        BookieImpl.checkDirectoryStructure(dir.resolve("ledgers/current").toFile());
        var dirs = BookieResources.createLedgerDirsManager(conf, checker, stats);
        var storage = BookieResources.createLedgerStorage(
                conf, metadata.getLedgerManagerFactory().newLedgerManager(), dirs, dirs, stats, allocator);
        bookie = new BookieImpl(conf, metadata.createRegistrationManager(), storage, checker, dirs, dirs, stats, allocator,
                BookieServiceInfo.NO_INFO);
        try {
            bookie.start();
            if (!bookie.isRunning()) throw new IllegalStateException("the bookie stopped: " + bookie.getExitCode());
            for (; ; next++) {
                ByteBuf entry = bookie.readEntry(1, next).skipBytes(24);
                byte[] key = new byte[entry.readInt()];
                boolean present = entry.readBytes(key).readBoolean();
                values.put(new String(key), present ? ByteBufUtil.getBytes(entry) : null);
                entry.release();
            }
        } catch (Bookie.NoLedgerException | Bookie.NoEntryException end) {
            // As for a client that recovers a ledger, the first missing entry is its end.
        } catch (Exception e) {
            close();
            throw e;
        }
    }

    public void put(byte[] key, byte[] value) throws Exception {
        ByteBuf entry = Unpooled.buffer().writeLong(1).writeLong(next).writeLong(next - 1);
        entry.writeInt(key.length).writeBytes(key).writeBoolean(value != null).writeBytes(value == null ? new byte[0] : value);
        var code = new CompletableFuture<Integer>();
        bookie.addEntry(entry, false, (rc, ledger, id, address, context) -> code.complete(rc), null, new byte[1]);
        if (code.get() != 0) throw new IllegalStateException("the bookie answered " + code.get());
        next++;
        values.put(new String(key), value);
    }

    public byte[] get(byte[] key) { return values.get(new String(key)); }

    public void delete(byte[] key) throws Exception { put(key, null); }

    /** Gives the bookie's own thread time for a checkpoint. */
    public void compact() throws Exception { Thread.sleep(200); }

    public List<String> scratchGlobs() { return List.of("LOG", "LOG.old.*"); }

    public void close() { bookie.shutdown(); }
}
