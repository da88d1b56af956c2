package dev.powercut.engine.adapters;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.engine.api.Change;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The table {@code kv} has the values, and {@code kv_sums} their checksums, with an index on them. So even a put is a
 * transaction over two tables, and a scan checks that the tables and the index agree.
 */
final class JdbcTables {
    /** A database that has {@code kv} alone, as Powercut 0.1.0 made them, stays so. */
    private final boolean hasSums;

    private JdbcTables(boolean hasSums) {
        this.hasSums = hasSums;
    }

    static JdbcTables open(JdbcSession session, Database database) throws SQLException {
        try {
            session.execute(List.of("SELECT 1 FROM kv, kv_sums WHERE 1 = 0")); // Far cheaper than the metadata.
            return new JdbcTables(true);
        } catch (SQLException e) {
            if (!session.hasTable("kv")) {
                create(session, database);
                return new JdbcTables(true);
            } else if (session.hasTable("kv_sums")) {
                throw e;
            }
            return new JdbcTables(false);
        }
    }

    /** Not every database can create tables in a transaction. So {@code kv} comes last, and shows that all is there. */
    private static void create(JdbcSession session, Database database) throws SQLException {
        List<String> statements = List.of(
                session.hasTable("kv_sums") ? "DROP TABLE kv_sums" : "",
                "CREATE TABLE kv_sums (k " + database.keyType() + " PRIMARY KEY, crc BIGINT)",
                "CREATE INDEX kv_sums_by_crc ON kv_sums (crc)",
                "CREATE TABLE kv (k " + database.keyType() + " PRIMARY KEY, v " + database.valueType() + ")");
        session.transact(() -> session.execute(statements));
    }

    Optional<byte[]> get(JdbcSession session, byte[] key) throws SQLException {
        PreparedStatement select = session.prepare("SELECT v FROM kv WHERE k = ?");
        select.setString(1, new String(key, ISO_8859_1));
        try (ResultSet row = select.executeQuery()) {
            return row.next() ? Optional.of(value(row)) : Optional.empty();
        }
    }

    private static byte[] value(ResultSet row) throws SQLException {
        byte[] value = row.getBytes(1);
        if (value == null) {
            throw new SQLException("the value is NULL, which nobody wrote");
        }
        return value;
    }

    void write(JdbcSession session, List<Change> changes) throws SQLException {
        for (Change change : changes) {
            String key = new String(change.key(), ISO_8859_1);
            byte[] value = change.value();
            set(session, "kv", "v", key, value);
            if (hasSums) {
                set(session, "kv_sums", "crc", key, value == null ? null : crc(value));
            }
        }
    }

    private static void set(JdbcSession session, String table, String column, String key, @Nullable Object value)
            throws SQLException {
        if (value == null) {
            update(session, "DELETE FROM " + table + " WHERE k = ?", key);
        } else if (update(session, "UPDATE " + table + " SET " + column + " = ? WHERE k = ?", value, key) == 0) {
            update(session, "INSERT INTO " + table + " (" + column + ", k) VALUES (?, ?)", value, key);
        }
    }

    private static int update(JdbcSession session, String sql, Object... parameters) throws SQLException {
        PreparedStatement statement = session.prepare(sql);
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement.executeUpdate();
    }

    void scan(JdbcSession session, BiConsumer<byte[], byte[]> each) throws SQLException {
        List<String> due = new ArrayList<>();
        try (ResultSet rows = session.prepare("SELECT v, k FROM kv").executeQuery()) {
            while (rows.next()) {
                byte[] value = value(rows);
                String key = String.valueOf(rows.getString(2));
                due.add(key + " " + crc(value));
                each.accept(key.getBytes(ISO_8859_1), value);
            }
        }
        if (hasSums) {
            due.sort(null);
            compare(due, "the table kv_sums", session.prepare("SELECT k, crc FROM kv_sums"));
            compare(
                    due,
                    "the index kv_sums_by_crc",
                    session.prepare("SELECT k, crc FROM kv_sums WHERE crc >= 0 ORDER BY crc"));
        }
    }

    private static void compare(List<String> due, String source, PreparedStatement query) throws SQLException {
        List<String> found = new ArrayList<>();
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                found.add(rows.getString(1) + " " + rows.getLong(2));
            }
        }
        found.sort(null);
        int first = Arrays.mismatch(due.toArray(), found.toArray());
        if (first >= 0) {
            throw new SQLException(source + " disagrees with the table kv: it has the key and checksum "
                    + row(found, first) + " where " + row(due, first) + " is due");
        }
    }

    private static String row(List<String> rows, int index) {
        return index < rows.size() ? "(" + rows.get(index) + ")" : "none";
    }

    private static long crc(byte[] value) {
        CRC32C crc = new CRC32C();
        crc.update(value);
        return crc.getValue();
    }
}
