package dev.powercut.runner.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Syncable;
import dev.powercut.engine.api.Transactional;
import dev.powercut.engine.server.Server;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.runner.testing.GivenEngine;
import dev.powercut.runner.testing.KeepsContextLoader;
import dev.powercut.runner.testing.Library;
import dev.powercut.runner.testing.Programs;
import dev.powercut.worker.life.EngineLife;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.EngineSpec;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLDataException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServerTest extends KeepsContextLoader {
    private static final String REDIS = "redis-server --bind 127.0.0.1 --port {port} --dir {dir} --appendonly yes";
    private static final String SILENT = "python3 -c 'import socket, time; "
            + "s = socket.create_server((\"127.0.0.1\", {port})); print(\"replaying\", flush=True); time.sleep(99)' {dir}";

    @TempDir
    Path temp;

    @Test
    void redisRunsFromTheOpenToTheClose() throws Exception {
        Programs.assumeRuns("redis-server --version");
        EngineFactory factory = EngineFactory.of(redis("echo $$ > {dir}/pid; " + REDIS + " | cat"));
        Path dir = Files.createDirectory(temp.resolve("it's \"$here\""));
        Map<String, byte[]> due;

        try (KeyValueEngine engine = factory.open(dir)) {
            assertThat(engine).isInstanceOf(Transactional.class).isNotInstanceOf(Syncable.class);
            due = Exercise.all(engine);
        }

        Survivors.assertNone(dir.resolve("pid"));
        try (KeyValueEngine engine = factory.open(dir)) {
            Exercise.assertHolds(engine, due);
        }
    }

    @Test
    void theClientWaitsForReadyAndASecondPortIsAnother() throws Exception {
        Programs.assumeRuns("redis-server --version");
        EngineSpec spec = redis("echo {port} {port:peer} $POWERCUT_PORT_PEER > {dir}/ports; exec " + REDIS)
                .withReady("echo >> {dir}/asked; test $(wc -l < {dir}/asked) = 3");

        EngineFactory.of(spec).open(temp).close();

        assertThat(Files.readAllLines(temp.resolve("asked"))).hasSize(3);
        String[] ports = Files.readString(temp.resolve("ports")).strip().split(" ", -1);
        assertThat(ports[1]).matches("\\d+").isEqualTo(ports[2]).isNotEqualTo(ports[0]);
    }

    @Test
    void aServerThatDiesUnderItsClientIsNamedInTheFailure() throws Exception {
        Programs.assumeRuns("redis-server --version");
        KeyValueEngine engine =
                EngineFactory.of(redis("echo $$ > {dir}/pid; exec " + REDIS)).open(temp);

        ProcessHandle.of(Long.parseLong(Files.readString(temp.resolve("pid")).strip()))
                .orElseThrow()
                .destroyForcibly();

        assertThatThrownBy(() -> {
                    while (true) {
                        engine.get(new byte[1]);
                    }
                })
                .hasMessageContainingAll("the server ended with status 137", "Ready to accept");
        assertThatThrownBy(engine::close).hasMessageContaining("status 137");
    }

    @Test
    void aServerThatExitsShowsItsLastTwentyLines() {
        assertThatThrownBy(() -> EngineFactory.of(redis("seq 1000; exit 3 # {dir} {port}"))
                        .open(temp))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith("the server ended with status 3. Its last output:\n  981\n")
                .hasMessageEndingWith("\n  1000");
    }

    @Test
    void aServerThatNeverAnswersIsKilledAndShowsItsOutput() throws Exception {
        Programs.assumeRuns("python3 --version");
        EngineSpec spec = redis("echo $$ > {dir}/pid; exec " + SILENT).withTimeout(Duration.ofMillis(1250));

        EngineFactory.shared(spec.withTimeout(Duration.ofMinutes(5)));

        EngineLife life = new EngineLife(EngineFactory.shared(spec), temp);

        assertThat(life.ranOutOfTime()).isTrue();
        assertThat(life.openFailure())
                .asString()
                .startsWith("the server did not answer within 1 s")
                .contains("replaying");
        Survivors.assertNone(temp.resolve("pid"));
    }

    @Test
    void aServerThatCannotReadItsDataIsNotAskedAgain() {
        Programs.assumeRuns("python3 --version");
        AtomicInteger tries = new AtomicInteger();
        Server.Client refused = ports -> {
            tries.incrementAndGet();
            throw new SQLDataException("no such tablespace");
        };

        assertThatThrownBy(() -> new Server(SILENT, "", Duration.ofSeconds(100)).open(temp, refused))
                .hasMessageContainingAll("cannot read its data", "no such tablespace");
        assertThat(tries).hasValue(1);
    }

    @Test
    void theClientDoesNotConnectToAnotherProcessOnThePort() throws Exception {
        EngineSpec spec = redis("echo {port} > {dir}/draft; mv {dir}/draft {dir}/port; exec sleep 99")
                .withTimeout(Duration.ofMillis(1250));
        FutureTask<KeyValueEngine> open =
                new FutureTask<>(() -> EngineFactory.of(spec).open(temp));
        new Thread(open).start();
        while (!Files.exists(temp.resolve("port"))) {
            Thread.sleep(5);
        }
        int port = Integer.parseInt(Files.readString(temp.resolve("port")).strip());

        try (ServerSocketChannel stranger = ServerSocketChannel.open()
                .bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port))) {
            assertThatThrownBy(open::get).hasMessageContaining("none of its processes listens");
            stranger.configureBlocking(false);
            assertThat(stranger.accept()).isNull();
        }
    }

    /** Each is refused before anything runs or connects. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis | true {dir}        | password | x                                                    | must hold {port}
            redis | true {port}       | password | x                                                    | must hold {dir}
            redis | true {dir} {port} | port     | 1                                                    | takes no port
            forge | true {dir} {port} | gc-percent | 1                                                  | needs {port}
            jdbc  | true {dir} {port} | url      | jdbc:postgresql://127.0.0.1:1/x?a={port}             | nowhere else
            jdbc  | true {dir} {port} | url      | jdbc:postgresql://db.invalid:{port}/x                | nowhere else
            jdbc  | true {dir} {port} | url      | jdbc:postgresql://127.0.0.1:{port},db.invalid/x      | nowhere else
            jdbc  | true {dir} {port} | url      | jdbc:postgresql://127.0.0.1:{port}/x?host=db.invalid | nowhere else
            jdbc  | ''                | url      | jdbc:postgresql://127.0.0.1:{port}/x                 | go with --server
            """)
    void aCallThatCouldReachOtherDataIsRefused(String engine, String server, String name, String value, String says) {
        EngineOptions options =
                GivenEngine.of(engine, Library.JEDIS.classPath(), Map.of(name, value), "--server", server);

        assertThatThrownBy(options::spec).isInstanceOf(CannotRunException.class).hasMessageContaining(says);
    }

    private static EngineSpec redis(String server) {
        return GivenEngine.of("redis", Library.JEDIS.classPath(), Map.of(), "--server", server)
                .spec();
    }
}
