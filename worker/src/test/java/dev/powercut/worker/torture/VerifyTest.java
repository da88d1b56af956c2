package dev.powercut.worker.torture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.engine.api.Locatable;
import dev.powercut.engine.forge.ForgeStore;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.PlainWorkload;
import dev.powercut.oracle.kv.Value;
import dev.powercut.oracle.kv.ValueSizes;
import dev.powercut.oracle.kv.ledger.LedgerReplay;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.worker.load.EngineSpec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every row of the verdict table, both ways, on real files: the store is changed behind the ledger's back. */
class VerifyTest {
    private static final long SEED = 3;
    private static final int COUNT = 120;
    private static final List<Operation> OPERATIONS =
            Stream.generate(PlainWorkload.ofFill(SEED)).limit(COUNT).toList();
    private static final Operation OVERWRITE = firstToReplaceAValue(true);
    private static final Operation DELETE = firstToReplaceAValue(false);

    @TempDir
    Path dir;

    private static final class Killed extends Error {}

    @Test
    void anHonestStorePassesWithCountsAndNoByteChanges() throws Exception {
        fill(SEED, COUNT);
        fill(SEED + 1, 10);
        fill(SEED, 50);
        Map<Path, ByteBuffer> before = snapshot();
        Verification verification = verify();
        assertThat(verification.findings()).isEmpty();
        assertThat(verification.coverage())
                .extracting("operations", "fills", "inDoubt", "scrubbed")
                .containsExactly(COUNT + 60L, 3, 0, true);
        assertThat(verification.coverage().keys()).isGreaterThan(90);
        assertThat(snapshot()).isEqualTo(before);
    }

    @Test
    void everyMissingKeyIsLostInTheOrderOfTheLedger() throws Exception {
        fill(SEED, COUNT);
        List<String> present = new ArrayList<>();
        try (ForgeStore store = new ForgeStore(dir)) {
            for (String key :
                    OPERATIONS.stream().map(VerifyTest::key).distinct().toList()) {
                if (store.get(key.getBytes(US_ASCII)) != null) {
                    present.add("lost " + key);
                    store.delete(key.getBytes(US_ASCII));
                }
            }
        }
        assertThat(findings()).hasSizeGreaterThan(80).isEqualTo(present);
    }

    @Test
    void aLostOverwriteAndAResurrectedKeyAreLost() throws Exception {
        for (Operation last : List.of(OVERWRITE, DELETE)) {
            fill(SEED, last.index() + 1);
            apply(before(last));
            assertThat(findings()).containsExactly("lost " + key(last));
            Finding finding = verify().findings().get(0);
            assertThat(finding.expected()).contains("operation " + last.index());
            assertThat(finding.actual()).endsWith("operation " + before(last).index());
            assertThat(finding.file()).startsWith("data-");
            apply(last);
        }
    }

    @Test
    void bytesThatNoOperationWroteAreCorruptButAnUnknownKeyIsFine() throws Exception {
        fill(SEED, 1);
        apply(Operation.write(0, "unknown", ValueSizes.FILL.valueOf("unknown", 0)));
        assertThat(findings()).isEmpty();
        apply(Operation.write(999, key(OPERATIONS.get(0)), ValueSizes.FILL.valueOf("other", 999)));
        assertThat(findings()).containsExactly("corrupt " + key(OPERATIONS.get(0)));
    }

    @Test
    void damageIsFoundByTheReadTheScrubOrTheOpen() throws Exception {
        fill(SEED, COUNT);
        FlipSites sites = new FlipSites.Search(target()).run(news -> {}).within(dir);
        Locatable.Location live = sites.liveRecords().get(0);
        long lastByte = live.offset() + live.length() - 1;
        flip(live.file(), lastByte);
        assertThat(verify().findings())
                .hasSize(2)
                .allSatisfy(finding -> assertThat(finding)
                        .extracting("verdict", "file", "offset")
                        .containsExactly(Verdict.DAMAGED, live.file(), live.offset()));
        assertThat(verify().findings().get(0).key()).isNotNull();
        flip(live.file(), lastByte);

        for (String file : List.of(live.file(), live.file().replace(".seal", ".hint"), "superblock")) {
            flip(file, 1);
            assertThat(verify().findings())
                    .singleElement()
                    .extracting("verdict", "key", "file")
                    .containsExactly(Verdict.DAMAGED, null, file);
            flip(file, 1);
        }
        assertThat(findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true,APPEND", "true,LEDGER", "false,APPEND", "false,LEDGER"})
    void theOperationInFlightIsFineBothWaysUntilAFillSettlesIt(boolean isPut, Stage killedIn) throws Exception {
        Operation inFlight = isPut ? OVERWRITE : DELETE;
        fillUntilKilled(inFlight.index(), killedIn);
        assertThat(findings()).isEmpty();
        assertThat(verify().coverage().inDoubt()).isEqualTo(1);

        assertThat(fill(SEED + 1, 3).settled()).isEqualTo(1);
        assertThat(findings()).isEmpty();
        assertThat(verify().coverage().inDoubt()).isZero();

        apply(killedIn == Stage.LEDGER ? before(inFlight) : inFlight);
        assertThat(findings()).containsExactly("lost " + key(inFlight));
    }

    @Test
    void theOperationInFlightExcusesNothingElse() throws Exception {
        fillUntilKilled(OVERWRITE.index(), Stage.LEDGER);
        apply(Operation.write(0, key(OVERWRITE), null));
        assertThat(fill(SEED + 1, 0).settled()).isZero();
        assertThat(findings()).containsExactly("lost " + key(OVERWRITE));
    }

    @Test
    void aFillThatFinishedLeavesNoDoubt() throws Exception {
        fill(SEED, DELETE.index());
        apply(DELETE);
        assertThat(findings()).containsExactly("lost " + key(DELETE));
    }

    @Test
    void whatPromisedNothingPassesAndSaysSo() {
        assertThat(verify().notes()).singleElement().asString().contains("nothing was promised");
        fillUntilKilled(0, Stage.LEDGER);
        assertThat(verify().passed()).isTrue();
        assertThat(verify().coverage().keys()).isZero();
        assertThat(verify().notes()).singleElement().asString().contains("nothing was promised");
    }

    @Test
    void aStoreThatIsGoneIsLostButWithoutItsLedgerThereIsNoVerdict() throws Exception {
        fill(SEED, 1);
        byte[] ledger = Files.readAllBytes(target().ledger());
        Files.write(target().ledger(), new byte[0]);
        assertThatThrownBy(this::verify).isInstanceOf(CannotRunException.class).hasMessageContaining("records no fill");
        Files.delete(target().ledger());
        assertThatThrownBy(this::verify).isInstanceOf(CannotRunException.class).hasMessageContaining("no ledger");
        FileTrees.delete(dir);
        assertThatThrownBy(this::verify)
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("no such directory");
        Files.write(Files.createDirectory(dir).resolve("acked.log"), ledger);
        assertThat(findings()).containsExactly("lost " + key(OPERATIONS.get(0)));
    }

    private Target target() {
        return Target.of(dir, EngineSpec.FORGE.withDefaults(Map.of(ForgeStore.SEGMENT_BYTES, "100000")));
    }

    private FillResult fill(long seed, int count) {
        FillResult result = new Fill(target(), FillPlan.plain(seed, count), stage -> {}).run();
        assertThat(result.failure()).isNull();
        return result;
    }

    /** Stops the fill when operation {@code index} reaches {@code stage}. */
    private void fillUntilKilled(int index, Stage stage) {
        AtomicInteger reached = new AtomicInteger();
        StageListener killer = now -> {
            if (now == stage && reached.getAndIncrement() == index) {
                throw new Killed();
            }
        };
        Fill fill = new Fill(target(), FillPlan.plain(SEED, COUNT), killer);
        try {
            assertThat(fill.run().failure().reason()).contains("Killed");
        } catch (Killed outsideTheEngine) {
            assertThat(stage).isEqualTo(Stage.LEDGER);
        }
        fill.close();
    }

    private Verification verify() {
        return new Verify(target(), LedgerReplay.NO_CUT, stage -> {}).run();
    }

    private List<String> findings() {
        return verify().findings().stream()
                .map(finding -> finding.verdict().label() + " " + finding.key())
                .toList();
    }

    private void apply(Operation operation) throws Exception {
        try (ForgeStore store = new ForgeStore(dir)) {
            Value value = operation.valueOf(key(operation));
            if (value == null) {
                store.delete(key(operation).getBytes(US_ASCII));
            } else {
                store.put(key(operation).getBytes(US_ASCII), value.bytes());
            }
        }
    }

    private Map<Path, ByteBuffer> snapshot() throws IOException {
        Map<Path, ByteBuffer> files = new TreeMap<>();
        for (Path file : FileTrees.files(dir)) {
            files.put(file, ByteBuffer.wrap(Files.readAllBytes(file)));
        }
        return files;
    }

    private void flip(String file, long offset) throws IOException {
        byte[] bytes = Files.readAllBytes(dir.resolve(file));
        bytes[(int) offset] ^= -1;
        Files.write(dir.resolve(file), bytes);
    }

    private static String key(Operation operation) {
        return operation.edits().get(0).key();
    }

    private static boolean puts(Operation operation) {
        return operation.valueOf(key(operation)) != null;
    }

    private static Operation firstToReplaceAValue(boolean isPut) {
        return OPERATIONS.stream()
                .filter(o -> puts(o) == isPut && before(o) != null && puts(before(o)))
                .findFirst()
                .orElseThrow();
    }

    private static Operation before(Operation operation) {
        return OPERATIONS.subList(0, operation.index()).stream()
                .filter(o -> key(o).equals(key(operation)))
                .reduce(null, (older, newer) -> newer);
    }
}
