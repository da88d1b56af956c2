package dev.powercut.runner.cluster;

import dev.powercut.engine.api.SetupException;
import dev.powercut.engine.server.Addresses;
import dev.powercut.engine.server.Ports;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.kv.Shape;
import dev.powercut.reports.Texts;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.engines.StartingState;
import dev.powercut.worker.load.EngineSpec;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What a run on a cluster is given.
 *
 * @param crash its {@code states} are those that one recording of {@code all} serves
 * @param settled whether all that the first start wrote is made durable before the first round
 * @param tries how often a seed is run again to see whether its finding comes back
 */
record ClusterOptions(
        EngineSpec engine,
        StartingState start,
        int nodes,
        int rounds,
        List<ClusterCut> cuts,
        Promise promise,
        int writers,
        Shape.Fixed fixed,
        boolean readsMayLag,
        boolean settled,
        int tries,
        CrashOptions crash) {
    String title() {
        return engine.title() + " on " + Texts.count(nodes, "node");
    }

    /** How long a cluster gets to start, to take writes again, or to agree. */
    Duration patience() {
        return crash.timeout().multipliedBy(3);
    }

    /** A cluster stays on one file system, so the seeds take turns. */
    Profile profileOf(long seed) {
        return crash.profiles().get(Math.floorMod(seed - 1, crash.profiles().size()));
    }

    /** Clusters whose ports are not ours to choose would get in each other's way. */
    static boolean canRunTwice(EngineSpec engine, StartingState start) {
        return Ports.areMentionedIn(engine.server() + " " + start.setup());
    }

    boolean canRunTwice() {
        return canRunTwice(engine, start);
    }

    /** The texts whose ports each node needs. */
    List<String> commands() {
        return List.of(engine.server(), engine.ready(), Objects.requireNonNullElse(start.setup(), ""));
    }

    /** Refuses a placeholder that makes no sense, before anything is started. */
    void checkPlaceholders() {
        try (Ports ports = new Ports(commands(), Map.of())) {
            Addresses one = new Addresses(List.of(""), List.of(ports.variables()));
            Stream.concat(commands().stream(), engine.addressTexts().stream()).forEach(text -> one.fill(text, 1));
        } catch (IOException | SetupException e) {
            throw new CannotRunException(String.valueOf(e.getMessage()), e);
        }
    }
}
