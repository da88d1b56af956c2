package dev.powercut.runner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.oracle.chaos.world.Configuration;
import dev.powercut.reports.chaos.ChaosJson;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.run.RunIdentity;
import dev.powercut.reports.run.RunStamp;
import dev.powercut.reports.run.RunType;
import dev.powercut.runner.testing.Run;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The lines of a run too long to wait for: real results of each configuration, repeated under other seeds. */
public final class LongRunLines {
    /** Every seed with this remainder fails. Its configuration has a volatile cache, since 24 divides the modulus. */
    private static final int FAILING_REMAINDER = 3;

    private static final int FAILING_MODULUS = 240;

    private final List<byte[]> passes = tails(0, "--seeds", "0-23", "--steps", 300, "--reuse-workers");
    private final byte[] failure =
            tails(1, "--seed", FAILING_REMAINDER, "--faults", "lying-fsync").get(0);

    /** Writes seeds 0 to {@code seeds - 1} as one whole run, and closes the stream. */
    public void write(long seeds, OutputStream to) throws IOException {
        String range = "0-" + (seeds - 1);
        RunIdentity run = new RunIdentity(RunType.CHAOS, "", "--seeds " + range, range, false, 1, "test");
        byte[] firstStamp = ending(new RunStamp(run.id(), 1, run, null));
        byte[] laterStamp = ending(new RunStamp(run.id(), 1, null, null));
        try (OutputStream out = new BufferedOutputStream(to, 1 << 16)) {
            for (long seed = 0; seed < seeds; seed++) {
                boolean fails = seed % FAILING_MODULUS == FAILING_REMAINDER;
                out.write(("{\"seed\":" + seed).getBytes(UTF_8));
                out.write(fails ? failure : passes.get((int) (seed % Configuration.COUNT)));
                out.write(seed == 0 ? firstStamp : laterStamp);
            }
        }
    }

    private static byte[] ending(RunStamp stamp) {
        return ("," + stamp.addTo(new JsonFields()).toString().substring(1) + "\n").getBytes(UTF_8);
    }

    /** What stands between the seed and the stamp, for each seed of a real run. */
    private static List<byte[]> tails(int status, Object... call) {
        return Run.jar(List.of(call), "--json", "-")
                .expect(status)
                .out()
                .lines()
                .map(line -> ChaosJson.of(ChaosJson.readResult(JsonFields.parse(line)))
                        .toString())
                .map(line ->
                        line.substring(line.indexOf(','), line.length() - 1).getBytes(UTF_8))
                .toList();
    }
}
