package dev.powercut.runner.powercut;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.powercut.engine.api.KeyValueEngine;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.CRC32;

/** A small, correct log engine. The setting {@code flaw} gives it one fault or oddity. */
public final class SmallLog implements KeyValueEngine {
    private static final int HEADER = 12;
    private static final int COMPACT_AT = 96 * 1024;
    private static int opensInThisJvm;

    private final Path dir;
    private final Path file;
    private final String flaw;
    private final Map<String, byte[]> values = new TreeMap<>();
    private FileChannel log;
    private long liveSize;

    public SmallLog(Path dir, Map<String, String> settings) throws IOException {
        this.dir = dir;
        flaw = settings.getOrDefault("flaw", "");
        file = flaw.equals("outside") ? dir.resolveSibling("outside.log") : dir.resolve("data.log");
        beOdd();
        log = FileChannel.open(file, CREATE, READ, WRITE);
        int end = replay(Files.readAllBytes(file));
        if (end < log.size()) {
            meetTornTail();
        }
        if (flaw.equals("tail-stays")) {
            log.position(log.size());
        } else {
            log.truncate(end).position(end);
        }
        log.force(false);
        syncDirectory();
    }

    private void beOdd() throws IOException {
        switch (flaw) {
            case "mmap" -> {
                try (FileChannel index = FileChannel.open(dir.resolve("index.map"), CREATE, READ, WRITE)) {
                    index.map(FileChannel.MapMode.READ_WRITE, 0, 64).put((byte) 1);
                }
                Files.delete(dir.resolve("index.map"));
            }
            case "own-path", "hangs-if-moved" -> {
                Path home = dir.resolve("home");
                if (Files.notExists(file)) {
                    try (FileChannel channel = FileChannel.open(home, CREATE, TRUNCATE_EXISTING, WRITE)) {
                        channel.write(US_ASCII.encode(dir.toString()));
                        channel.force(true);
                    }
                    syncDirectory();
                } else if (!Files.readString(home).equals(dir.toString())) {
                    while (flaw.equals("hangs-if-moved")) {
                        LockSupport.park();
                    }
                    throw new IOException("moved");
                }
            }
            case "static-state" -> {
                if (++opensInThisJvm > 20) {
                    throw new IOException("worn out");
                }
            }
            case "waits" -> {
                LockSupport.parkNanos(150_000_000);
                Files.createDirectories(Path.of("places").resolve(dir.getFileName()));
            }
            case "litters" -> Files.createTempFile("litter", "");
            case "noisy" -> System.out.print("0|#|\nready\nno line break");
            default -> {}
        }
    }

    private void meetTornTail() throws IOException {
        switch (flaw) {
            case "throws" -> throw new IOException("torn tail in " + file + " <b>\u001b[31m");
            case "exits" -> Runtime.getRuntime().halt(3);
            case "hangs" -> {
                // Not on the tail that a kill leaves, so that the recording itself need not wait.
                while (log.size() % 4096 != 0) {
                    LockSupport.park();
                }
            }
            default -> {}
        }
    }

    private int replay(byte[] contents) {
        ByteBuffer bytes = ByteBuffer.wrap(contents);
        int at = 0;
        while (bytes.limit() - at >= HEADER) {
            int keyLength = bytes.getInt(at + 4);
            int valueLength = bytes.getInt(at + 8);
            long end = (long) at + HEADER + keyLength + Math.max(valueLength, 0);
            if (keyLength <= 0 || end > bytes.limit()) {
                break;
            }
            if (bytes.getInt(at) != checksum(bytes.array(), at, (int) end) && !flaw.equals("no-checksum")) {
                break;
            }
            String key = new String(bytes.array(), at + HEADER, keyLength, US_ASCII);
            remember(
                    key,
                    valueLength < 0 ? null : Arrays.copyOfRange(bytes.array(), (int) end - valueLength, (int) end));
            at = (int) end;
        }
        return at;
    }

    private void remember(String key, byte[] value) {
        byte[] old = value == null ? values.remove(key) : values.put(key, value);
        liveSize += (value == null ? 0 : value.length) - (old == null ? 0 : old.length);
    }

    private static int checksum(byte[] bytes, int start, int end) {
        CRC32 crc = new CRC32();
        crc.update(bytes, start + 4, end - start - 4);
        return (int) crc.getValue();
    }

    private static ByteBuffer record(byte[] key, byte[] value) {
        ByteBuffer record = ByteBuffer.allocate(HEADER + key.length + (value == null ? 0 : value.length));
        record.putInt(0)
                .putInt(key.length)
                .putInt(value == null ? -1 : value.length)
                .put(key);
        record.put(value == null ? new byte[0] : value);
        return record.putInt(0, checksum(record.array(), 0, record.limit())).flip();
    }

    @Override
    public void put(byte[] key, byte[] value) throws IOException {
        log.write(record(key, value));
        if (!flaw.equals("no-fsync")) {
            log.force(false);
        }
        remember(new String(key, US_ASCII), value);
        if (log.size() > Math.max(COMPACT_AT, 2 * liveSize)) {
            compact();
        }
    }

    @Override
    public void delete(byte[] key) throws IOException {
        put(key, null);
    }

    @Override
    public byte[] get(byte[] key) {
        return values.get(new String(key, US_ASCII));
    }

    private void compact() throws IOException {
        Path temporary = dir.resolve("data.tmp");
        FileChannel next = FileChannel.open(temporary, CREATE, TRUNCATE_EXISTING, READ, WRITE);
        for (Map.Entry<String, byte[]> entry : values.entrySet()) {
            next.write(record(entry.getKey().getBytes(US_ASCII), entry.getValue()));
        }
        if (!flaw.equals("rename-before-fsync")) {
            next.force(false);
        }
        Files.move(temporary, file, ATOMIC_MOVE);
        if (!flaw.equals("no-directory-fsync")) {
            syncDirectory();
        }
        log.close();
        log = next;
    }

    private void syncDirectory() throws IOException {
        try (FileChannel directory = FileChannel.open(dir, READ)) {
            directory.force(true);
        }
    }

    @Override
    public void close() throws IOException {
        log.close();
    }
}
