package dev.powercut.engine.adapters;

import dev.powercut.engine.api.SetupException;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** All that the {@code jdbc} adapter does differently for one database than for another. */
public enum Database {
    SQLITE("jdbc:sqlite:", "org.xerial:sqlite-jdbc", "org/sqlite/JDBC.class"),
    H2("jdbc:h2:", "com.h2database:h2", "org/h2/Driver.class"),
    DERBY("jdbc:derby:", "org.apache.derby:derby", "org/apache/derby/iapi/jdbc/AutoloadedDriver.class"),
    HSQLDB("jdbc:hsqldb:", "org.hsqldb:hsqldb", "org/hsqldb/jdbc/JDBCDriver.class"),
    DUCKDB("jdbc:duckdb:", "org.duckdb:duckdb_jdbc", "org/duckdb/DuckDBDriver.class"),
    POSTGRESQL("jdbc:postgresql:", "org.postgresql:postgresql", ""),
    MARIADB("jdbc:mariadb:", "org.mariadb.jdbc:mariadb-java-client", ""),
    OTHER("", "its JDBC driver", "");

    private static final List<Database> EMBEDDED = List.of(SQLITE, H2, DERBY, HSQLDB, DUCKDB);
    private static final String DERBY_SHUT_DOWN = "08006";

    private final String prefix;
    private final String coordinates;
    private final String driverFile;

    Database(String prefix, String coordinates, String driverFile) {
        this.prefix = prefix;
        this.coordinates = coordinates;
        this.driverFile = driverFile;
    }

    /** Returns the {@code url} setting, or else the URL for the one database on the class path. */
    public static String url(Map<String, String> settings, ClassLoader loader) {
        String url = settings.get("url");
        if (url != null) {
            return url;
        }
        List<Database> present = new ArrayList<>();
        List<String> all = new ArrayList<>();
        for (Database database : EMBEDDED) {
            all.add(database.coordinates);
            if (loader.getResource(database.driverFile) != null) {
                present.add(database);
            }
        }
        if (present.size() != 1) {
            throw new SetupException(
                    "needs --set url=..., or just one of " + String.join(", ", all) + " on --class-path");
        }
        return present.get(0).prefix + "{dir}/db";
    }

    /** Refuses a URL that leads anywhere but to the directory under test, or to the server that Powercut starts. */
    public static void checkUrl(String url, boolean hasServer) {
        if (!hasServer && !url.contains("{dir}")) {
            throw new SetupException(
                    "the url must hold {dir}, where the directory under test goes, or go with --server");
        }
        // One host, and no option that names another.
        String ours = "jdbc:[\\w:]+(//|@|@//)(127\\.0\\.0\\.1|localhost):\\{port}([/;?:].*)?";
        if (hasServer && (!url.matches(ours) || url.matches("(?i).*[;?&](pg)?(host|port|servername|portnumber)=.*"))) {
            throw new SetupException("with --server, the url must lead to 127.0.0.1:{port} and nowhere else");
        }
    }

    /** Returns the part of a URL that says where the data is. */
    public static String withoutOptions(String url) {
        return url.split("[;?]", 2)[0];
    }

    /** Returns the part of a URL that says which database it is, such as {@code jdbc:sqlite}. */
    public static String scheme(String url) {
        return url.replaceFirst("^([^:]*:[^:]*):.*", "$1");
    }

    /** Returns globs for the files that the database rebuilds. */
    public static List<String> scratch(String url) {
        return of(url) == SQLITE ? List.of("*-shm") : List.of();
    }

    static Database of(String url) {
        for (Database database : values()) {
            if (url.startsWith(database.prefix)) {
                return database;
            }
        }
        return OTHER;
    }

    String coordinates() {
        return coordinates;
    }

    /** Keeps the drivers on the class path from leaving files outside the directory under test. */
    static void prepareDrivers() {
        System.getProperties().putIfAbsent("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
        try {
            Object platform = Class.forName("org.sqlite.util.OSInfo")
                    .getMethod("getNativeLibFolderPathForCurrentOS")
                    .invoke(null);
            String name = System.mapLibraryName("sqlitejdbc");
            Path directory = NativeLibrary.unpack("org/sqlite/native/" + platform + "/" + name, name);
            if (directory != null) {
                System.getProperties().putIfAbsent("org.sqlite.lib.path", directory.toString());
            }
        } catch (ReflectiveOperationException e) {
            // SQLite is not on the class path.
        }
    }

    /** Returns what to connect with. A durability option in the URL is left as the user set it. */
    Properties properties(String url, boolean durable) {
        Properties properties = new Properties();
        if (this == DERBY) {
            properties.put("create", "true");
        } else if (this == HSQLDB) {
            // Its lock file is a heartbeat, which keeps the database shut for ten seconds after a crash.
            properties.put("hsqldb.lock_file", "false");
        } else if (this == SQLITE) {
            // Each insert would leave a query open, which blocks VACUUM.
            properties.put("jdbc.get_generated_keys", "false");
        } else if (this == DUCKDB) {
            properties.put("autoinstall_known_extensions", "false"); // That would be a download.
        } else if (this == POSTGRESQL) {
            properties.put("options", "-c enable_seqscan=off"); // Or it would never read a small table's index.
        }
        Map<String, String> durability = switch (this) {
            case SQLITE -> Map.of("synchronous", "EXTRA");
            case H2 -> Map.of("write_delay", "0");
            case HSQLDB -> Map.of("hsqldb.write_delay", "false");
            case DERBY, DUCKDB, POSTGRESQL, MARIADB, OTHER -> Map.of();
        };
        for (Map.Entry<String, String> option : durability.entrySet()) {
            if (durable && !sets(url, option.getKey())) {
                properties.put(option.getKey(), option.getValue());
            }
        }
        return properties;
    }

    /** Returns what makes a database durable that was created otherwise: HSQLDB reads its option only then. */
    List<String> makeDurable(String url) {
        return this == HSQLDB && !sets(url, "hsqldb.write_delay") ? List.of("SET FILES WRITE DELAY FALSE") : List.of();
    }

    private static boolean sets(String url, String option) {
        return url.toLowerCase(Locale.ROOT).contains(option + "=");
    }

    /** Returns the statements that must follow a commit to make it durable. */
    List<String> sync() {
        return this == H2 ? List.of("CHECKPOINT SYNC") : List.of();
    }

    /** MariaDB would take keys for equal that differ in case, or in trailing spaces. */
    String keyType() {
        return this == MARIADB ? "VARCHAR(255) COLLATE utf8mb4_nopad_bin" : "VARCHAR(255)";
    }

    String valueType() {
        return switch (this) {
            case H2, HSQLDB -> "LONGVARBINARY";
            case POSTGRESQL -> "BYTEA";
            case MARIADB -> "LONGBLOB";
            case SQLITE, DERBY, DUCKDB, OTHER -> "BLOB";
        };
    }

    /** Whether transactions on different keys can overlap. In the others, one would wait by polling, or be undone. */
    boolean hasRowLocks() {
        return this == H2 || this == DERBY || this == DUCKDB || this == POSTGRESQL;
    }

    boolean connectsOnlyOnceRecovered() {
        return this == POSTGRESQL || this == MARIADB;
    }

    boolean compactsAmongWriters() {
        return hasRowLocks() && this != DUCKDB;
    }

    List<String> compaction() {
        return switch (this) {
            case SQLITE -> List.of("VACUUM", "PRAGMA wal_checkpoint(RESTART)");
            case H2, HSQLDB, DUCKDB -> List.of("CHECKPOINT");
            case POSTGRESQL -> List.of("VACUUM kv", "CHECKPOINT");
            case DERBY -> List.of("CALL SYSCS_UTIL.SYSCS_CHECKPOINT_DATABASE()");
            case MARIADB, OTHER -> List.of();
        };
    }

    /** Closes the files too: Derby and HSQLDB keep a database open after its last connection. */
    void shutDown(@Nullable JdbcSession last, Driver driver, String url) throws SQLException {
        try (last) {
            if (this == HSQLDB && last != null) {
                last.execute(List.of("SHUTDOWN"));
            }
        }
        if (this == DERBY) {
            try {
                driver.connect(withoutOptions(url) + ";shutdown=true", new Properties());
            } catch (SQLException e) {
                if (!DERBY_SHUT_DOWN.equals(e.getSQLState())) {
                    throw e;
                }
            }
        }
    }
}
