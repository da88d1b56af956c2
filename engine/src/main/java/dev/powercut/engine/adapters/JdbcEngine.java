package dev.powercut.engine.adapters;

import dev.powercut.engine.api.Change;
import dev.powercut.engine.api.Compactable;
import dev.powercut.engine.api.Scannable;
import dev.powercut.engine.api.Settings;
import dev.powercut.engine.api.SetupException;
import dev.powercut.engine.api.ThreadSafe;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An SQL database, with one transaction for each batch, and a connection for each thread that is in a call. */
public final class JdbcEngine implements BatchEngine, Scannable, Compactable, ThreadSafe {
    private static final ClassLoader LOADER = JdbcEngine.class.getClassLoader();
    private static final ServiceLoader<Driver> DRIVERS = ServiceLoader.load(Driver.class, LOADER);

    static {
        Database.prepareDrivers();
    }

    private final String url;
    private final Database database;
    private final Driver driver;
    private final Properties properties;
    private final List<String> init;
    private final List<String> sync;
    private final JdbcTables tables;
    private final Deque<JdbcSession> idle = new ConcurrentLinkedDeque<>();

    /** A scan runs alone, since its queries must see one state at any isolation level. */
    private final ReadWriteLock calls = new ReentrantReadWriteLock();

    private interface Work<T> {
        T on(JdbcSession session) throws SQLException;
    }

    public JdbcEngine(Path dir, Map<String, String> given) throws SQLException {
        Settings settings = new Settings(given, "url", "durable", "init");
        boolean durable = settings.flag("durable", true);
        String path = dir.toAbsolutePath().toString();
        String template = Database.url(given, LOADER);
        if (template.contains("{dir}") && (path.contains(";") || path.contains("?"))) {
            throw new SetupException("a JDBC URL cannot name a directory with ';' or '?': " + path);
        }
        url = template.replace("{dir}", path);
        database = Database.of(url);
        driver = findDriver(template);
        properties = database.properties(template, durable);
        init = new ArrayList<>(durable ? database.makeDurable(template) : List.of());
        init.addAll(List.of(settings.text("init", "").split(";", -1)));
        sync = durable ? database.sync() : List.of();
        try {
            tables = call(calls.writeLock(), this::openTables);
        } catch (SQLException | RuntimeException e) {
            try {
                close();
            } catch (SQLException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
    }

    /** Says so if the trouble lies in the data, or the server would be asked again until the timeout. */
    private JdbcTables openTables(JdbcSession session) throws SQLException {
        try {
            return JdbcTables.open(session, database);
        } catch (SQLException e) {
            // The classes of the standard for a lost connection, a conflict, a lack of resources and a shutdown.
            boolean mayPass = String.valueOf(e.getSQLState()).matches("(08|40|53|57).*");
            throw database.connectsOnlyOnceRecovered() && !mayPass
                    ? new SQLDataException(e.getMessage(), e.getSQLState(), e)
                    : e;
        }
    }

    private static synchronized Driver findDriver(String url) throws SQLException {
        for (Driver candidate : DRIVERS) {
            if (candidate.acceptsURL(url)) {
                return candidate;
            }
        }
        throw new SetupException(url + " needs " + Database.of(url).coordinates() + " on --class-path");
    }

    private <T> T call(Lock lock, Work<T> work) throws SQLException {
        JdbcSession session = idle.poll();
        boolean fresh = session == null;
        lock.lock();
        try {
            if (session == null) {
                session = new JdbcSession(driver.connect(url, properties));
            }
            if (fresh) {
                session.execute(init);
            }
            return work.on(session);
        } finally {
            if (session != null && !session.isBroken()) {
                idle.push(session);
            }
            lock.unlock();
        }
    }

    @Override
    public byte @Nullable [] get(byte[] key) throws SQLException {
        return call(calls.readLock(), session -> tables.get(session, key)).orElse(null);
    }

    @Override
    public void commit(List<Change> changes) throws SQLException {
        call(database.hasRowLocks() ? calls.readLock() : calls.writeLock(), session -> {
            session.transact(() -> tables.write(session, changes));
            session.execute(sync);
            return session;
        });
    }

    @Override
    public void scan(BiConsumer<byte[], byte[]> each) throws SQLException {
        call(calls.writeLock(), session -> {
            tables.scan(session, each);
            return session;
        });
    }

    @Override
    public synchronized void compact() throws SQLException {
        call(database.compactsAmongWriters() ? calls.readLock() : calls.writeLock(), session -> {
            session.execute(database.compaction());
            return session;
        });
    }

    @Override
    public void close() throws SQLException {
        try {
            while (idle.size() > 1) {
                idle.pop().close();
            }
        } finally {
            database.shutDown(idle.poll(), driver, url);
        }
    }
}
