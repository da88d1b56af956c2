package dev.powercut.runner.torture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.powercut.engine.api.KeyValueEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/** A file for each key, with no checksum. A setting such as {@code in-put} makes it misbehave there. */
public final class UnrulyEngine implements KeyValueEngine {
    private final Path dir;
    private final Map<String, String> settings;
    private final boolean picky;
    private int calls;

    public UnrulyEngine(Path dir, Map<String, String> settings) throws Exception {
        this.settings = settings;
        // With this setting it keeps to the directory in which it was created.
        Path home = dir.resolve("home");
        if (settings.containsKey("stays-home") && !Files.exists(home)) {
            Files.writeString(home, dir.toAbsolutePath().toString());
        }
        this.dir = Files.exists(home) ? Path.of(Files.readString(home)) : dir;
        boolean reopened = Files.exists(this.dir.resolve("opened"));
        picky = settings.containsKey("picky") || (reopened && settings.containsKey("picky-once-reopened"));
        if (reopened) {
            misbehave("in-reopen");
        }
        if (Files.exists(dir.resolve("acked.log"))) {
            throw new IOException("the engine can see the ledger");
        }
        // Like most engines, it writes when it is opened.
        Files.writeString(this.dir.resolve("opened"), "x", CREATE, StandardOpenOption.APPEND);
        System.out.print("OK: {\"type\":\"noise\"}\nand half a line");
    }

    @Override
    public void put(byte[] key, byte[] value) throws Exception {
        if (++calls > 3) {
            misbehave("in-put");
        }
        if (picky && (value.length == 0 || value.length > 100_000)) {
            throw new IllegalArgumentException("no such values");
        }
        Files.move(Files.write(dir.resolve("draft"), value), file(key), ATOMIC_MOVE);
    }

    @Override
    public byte[] get(byte[] key) throws Exception {
        if (++calls > 3) {
            misbehave("in-get");
        }
        return Files.exists(file(key)) && !settings.containsKey("reads-nothing") ? Files.readAllBytes(file(key)) : null;
    }

    @Override
    public void delete(byte[] key) throws IOException {
        Files.deleteIfExists(file(key));
    }

    @Override
    public void close() throws Exception {
        misbehave("in-close");
    }

    private Path file(byte[] key) {
        if (settings.containsKey("picky") && key.length > 50) {
            throw new IllegalArgumentException("no such keys");
        }
        return dir.resolve(new String(key, US_ASCII));
    }

    private void misbehave(String where) throws Exception {
        switch (settings.getOrDefault(where, "")) {
            case "hang" -> Thread.sleep(Long.MAX_VALUE);
            case "dawdle" -> Thread.sleep(100);
            case "exit" -> System.exit(0);
            case "halt" -> Runtime.getRuntime().halt(0);
            case "throw" -> throw new IOException("bad\nPASS: forged");
            default -> {}
        }
    }
}
