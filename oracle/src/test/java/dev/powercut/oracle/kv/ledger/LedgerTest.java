package dev.powercut.oracle.kv.ledger;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.engine.log.LogWriter;
import dev.powercut.engine.log.RecordFormat;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.kv.Edit;
import dev.powercut.oracle.kv.Event;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Judge;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.PlainWorkload;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.oracle.kv.ValueSizes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LedgerTest {
    private static final List<Operation> OPERATIONS = IntStream.range(0, 5)
            .mapToObj(i -> Operation.write(i, "k" + i, ValueSizes.FILL.valueOf("k" + i, i)))
            .toList();

    private static final int LENGTH_RECORD_END = LedgerFormat.HEADER_BYTES + RecordFormat.HEADER_BYTES + Long.BYTES;

    @TempDir
    Path dir;

    private Path file;

    /** The ledger's length once each operation has begun, and once the last has returned. */
    private final List<Long> lengths = new ArrayList<>();

    @BeforeEach
    void fill() throws IOException {
        file = dir.resolve("acked.log");
        try (Ledger ledger = Ledger.forFill(file)) {
            ledger.start("forge", dir, false);
            for (Operation operation : OPERATIONS) {
                ledger.add(new Event.Began(operation));
                ledger.flush();
                lengths.add(Files.size(file));
                ledger.add(new Event.Returned(0));
            }
            ledger.flush();
            lengths.add(Files.size(file));
            ledger.finish();
        }
    }

    @Test
    void cutShortAfterwardsItIsDamagedAndBlamesNoEngine() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        for (int length = LENGTH_RECORD_END; length < whole.length; length++) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThatThrownBy(this::replay).hasMessageContaining("had " + whole.length + " bytes of records");
        }
    }

    @Test
    void tornAtAnyLengthItPromisesItsWholeRecordsAndDoubtsTheNextOperation() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        for (int length = 0; length <= whole.length; length++) {
            tear(whole, length);
            long cut = length;
            int acknowledged = (int) lengths.stream().filter(end -> end <= cut).count() - 1;
            List<String> next = acknowledged < 0 || acknowledged == 5 ? List.of() : List.of("k" + acknowledged);

            assertThat(replay().history().acknowledged()).isEqualTo(Math.max(0, acknowledged));
            assertThat(inDoubt(replay())).isEqualTo(next);
            if (length % 7 == 0) {
                append(List.of());
                assertThat(replay().tornTail()).isNull();
                assertThat(inDoubt(replay())).isEqualTo(next);
            }
        }
    }

    @Test
    void aFlipInAnyPromiseMakesItUnusable() throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        for (int at = 0; at < lengths.get(OPERATIONS.size()); at++) {
            bytes[at] ^= 0x10;
            Files.write(file, bytes);
            assertThatThrownBy(this::replay).as("flip at %d", at).isInstanceOf(CannotRunException.class);
            bytes[at] ^= 0x10;
        }
    }

    @Test
    void aTailLongerThanAnyRecordIsDamage() throws IOException {
        Files.write(file, new byte[LedgerFormat.MAX_RECORD_BYTES + 1], StandardOpenOption.APPEND);

        assertThatThrownBy(this::replay).hasMessageContaining("the ledger is damaged");
    }

    @Test
    void anotherFileOrALaterVersionIsRefusedAndLeftAlone() throws IOException {
        Files.writeString(file, "notes");
        assertThatThrownBy(() -> Ledger.forFill(file)).hasMessageContaining("is not a ledger");
        assertThat(file).hasContent("notes");

        Files.write(
                file,
                LedgerFormat.header().putInt(LedgerFormat.MAGIC.length(), 3).array());
        assertThatThrownBy(() -> Ledger.forFill(file)).hasMessageContaining("format version 3");
    }

    @Test
    void operationsAfterAPowerCutAreEachInDoubt() throws IOException {
        try (Ledger ledger = Ledger.forReading(file, lengths.get(3) - 1)) {
            assertThat(ledger.replay().history().acknowledged()).isEqualTo(2);
            assertThat(inDoubt(ledger.replay())).containsExactly("k2", "k3", "k4");
            assertThat(ledger.replay().directories()).containsExactly(dir);
        }
    }

    @Test
    void aRestartOfTheMachineBringsASettledDoubtBack() throws IOException {
        tear(Files.readAllBytes(file), lengths.get(0).intValue());
        append(List.of(new Event.Recovered(OPERATIONS.get(0).edits())));

        assertThat(inDoubt(replay())).isEmpty();
        assertThat(replay().promisesAnything()).isTrue();
        assertThat(inDoubt(replayOn("another boot"))).containsExactly("k0");
    }

    @Test
    void eventsThatTakeSeveralRecordsCountWholeOrNotAtAll() throws IOException {
        List<Edit> edits = IntStream.range(0, 15_000)
                .mapToObj(i -> new Edit("many-" + i, null))
                .toList();
        append(List.of(new Event.Began(new Operation(0, 3, Operation.Verb.COMMIT, edits))));
        assertThat(inDoubt(replay())).hasSize(edits.size());

        tear(Files.readAllBytes(file), (int) Files.size(file) - 1);
        append(List.of(new Event.Began(OPERATIONS.get(0))));
        assertThat(inDoubt(replay())).containsExactly("k0");
    }

    @Test
    void formatOneKeepsItsSettledAnswersAndItsRecords() throws IOException {
        Files.delete(file);
        Operation first = PlainWorkload.ofFill(7).get();
        byte[] key = first.edits().get(0).key().getBytes(US_ASCII);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            channel.write(LedgerFormat.header().putInt(LedgerFormat.MAGIC.length(), 1));
            LogWriter writer = new LogWriter(channel, LedgerFormat.LOG_ID, LedgerFormat.HEADER_BYTES);
            for (int count : List.of(9, 0)) {
                ByteBuffer mark = ByteBuffer.allocate(17)
                        .putLong(7)
                        .putInt(count)
                        .putInt(1)
                        .put((byte) 'b');
                writer.append(FormatOne.START, "forge".getBytes(US_ASCII), mark.array());
            }
            assertThat(inDoubt(replayOn("b"))).containsExactly("s7-k0");
            writer.append(FormatOne.SETTLED, key, new byte[] {FormatOne.PUT, 0, 0, 0, 0});
        }
        assertThat(Judge.now(replayOn("b").history(), new Snapshot(new int[] {0}, List.of())))
                .isEmpty();
        assertThat(Judge.now(replayOn("b").history(), new Snapshot(new int[] {Snapshot.ABSENT}, List.of())))
                .extracting(Finding::due)
                .containsExactly(first);

        byte[] before = Files.readAllBytes(file);
        before[LedgerFormat.HEADER_BYTES - 1] = LedgerFormat.VERSION;
        append(List.of());
        assertThat(Files.readAllBytes(file)).startsWith(before);
        assertThat(inDoubt(replay())).as("on another boot than b").containsExactly("s7-k0");
    }

    /** As a power loss leaves it, which can take the news of its length too. */
    private void tear(byte[] whole, int length) throws IOException {
        Files.write(file, whole);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            new LogWriter(channel, LedgerFormat.LOG_ID, LedgerFormat.HEADER_BYTES)
                    .append(LedgerFormat.LENGTH, new byte[0], new byte[Long.BYTES]);
            channel.truncate(length);
        }
    }

    private void append(List<Event> events) throws IOException {
        try (Ledger ledger = Ledger.forFill(file)) {
            ledger.start("forge", null, false);
            events.forEach(ledger::add);
            ledger.flush();
        }
    }

    private LedgerReplay replay() throws IOException {
        return replayOn(LedgerFormat.bootIdentity());
    }

    private LedgerReplay replayOn(String boot) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return new LedgerReplay(channel, file, LedgerReplay.NO_CUT, boot);
        }
    }

    private static List<String> inDoubt(LedgerReplay replay) {
        return Arrays.stream(replay.history().keysInDoubt())
                .mapToObj(replay.history().catalog()::key)
                .toList();
    }
}
