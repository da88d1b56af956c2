package dev.powercut.runner.torture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.kv.ledger.LedgerReplay;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.runner.gallery.promises.GroupCommitStore;
import dev.powercut.runner.testing.GivenEngine;
import dev.powercut.runner.testing.KeepsContextLoader;
import dev.powercut.runner.testing.Project;
import dev.powercut.worker.torture.Fill;
import dev.powercut.worker.torture.FillPlan;
import dev.powercut.worker.torture.StageListener;
import dev.powercut.worker.torture.Target;
import dev.powercut.worker.torture.Verify;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fills of a campaign, run to their end in this process, so that no timing decides what they reach. */
class ShapedFillTest extends KeepsContextLoader {
    private static final long EDGES = 1;

    @TempDir
    Path dir;

    private final List<Record> heard = new ArrayList<>();
    private Target target;

    private FillResult fill(Class<?> engine, Map<String, String> settings, long seed) {
        target = Target.of(
                dir,
                GivenEngine.of(engine.getName(), Project.testClasses().toString(), settings)
                        .spec());
        FillPlan plan = new FillPlan(seed, 200, FillPlan.Calls.ALL, Promise.DURABLE, 0, true);
        return new Fill(target, plan, new StageListener() {
                    @Override
                    public void at(Stage stage) {}

                    @Override
                    public void soFar(Record result) {
                        heard.add(result);
                    }
                })
                .run();
    }

    private Verification verify() {
        return new Verify(target, LedgerReplay.NO_CUT, stage -> {}).run();
    }

    @Test
    void severalWritersShareOneLedger() {
        assertThat(fill(GroupCommitStore.class, Map.of(), 2).failure()).isNull();

        Verification verification = verify();
        assertThat(verification.findings()).isEmpty();
        assertThat(verification.coverage().usage().writers()).isEqualTo(4);
        assertThat(verification.coverage().usage().calls())
                .containsAll(verification.coverage().usage().offered());
    }

    @Test
    void aRefusedInputIsInDoubtAndTheFillGoesOn() {
        assertThat(fill(UnrulyEngine.class, Map.of("picky", ""), EDGES).failure())
                .isNull();

        assertThat(heard).map(thrown -> Refusal.of((Driver.Stop) thrown).what()).contains("long keys", "empty values");
        assertThat(verify().findings()).isEmpty();
        assertThat(verify().coverage().operations()).isGreaterThan(50);
    }

    @Test
    void aUsualInputThatThrowsIsAFailure() {
        assertThat(fill(UnrulyEngine.class, Map.of("in-put", "throw"), 0)
                        .failure()
                        .reason())
                .contains("after 3 acknowledged");
    }

    @Test
    void aReadIsJudgedAsItComes() {
        Finding wrong = fill(UnrulyEngine.class, Map.of("reads-nothing", ""), EDGES)
                .failure()
                .wrongAnswer();

        assertThat(wrong).extracting("verdict", "broken").containsExactly(Verdict.LOST, Guarantee.DURABILITY);
    }
}
