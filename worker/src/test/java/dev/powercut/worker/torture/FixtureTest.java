package dev.powercut.worker.torture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.kv.ledger.LedgerReplay;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.worker.load.EngineSpec;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A directory that the first release wrote. It is never written again: every later release must open it as it is. */
class FixtureTest {
    @TempDir
    Path dir;

    @Test
    void versionOneStillVerifiesAndTakesMoreWrites() throws Exception {
        FileTrees.copy(Path.of(getClass().getResource("/forge-store-v1").toURI()), dir);
        Target target = Target.of(dir, EngineSpec.FORGE);
        Verification before = new Verify(target, LedgerReplay.NO_CUT, stage -> {}).run();
        assertThat(before.findings()).isEmpty();
        assertThat(before.coverage()).extracting("keys", "operations", "fills").containsExactly(14, 21L, 3);

        assertThat(new Fill(target, FillPlan.plain(1000, 20), stage -> {}).run().failure())
                .isNull();
        Verification after = new Verify(target, LedgerReplay.NO_CUT, stage -> {}).run();
        assertThat(after.findings()).isEmpty();
        assertThat(after.coverage()).extracting("operations", "inDoubt").containsExactly(21L + 20, 0);
    }
}
