package dev.powercut.oracle.kv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.Verdict;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is owed across crashes and recoveries, and how a broken promise is named. */
class HistoryTest {
    private final History history = new History(new Catalog(true));
    private int index;

    private void promise(Promise promise, boolean keepsOrder) {
        history.add(new Event.Promised(new Contract(promise, true, true, keepsOrder, false, false, 1)));
    }

    private static Value value(String key) {
        return new Value(key.hashCode(), 20, Value.Texture.NOISE);
    }

    private void begin(Operation.Verb kind, String... keys) {
        history.add(new Event.Began(new Operation(
                index++,
                0,
                kind,
                Stream.of(keys).map(key -> new Edit(key, value(key))).toList())));
    }

    private void make(Operation.Verb kind, String... keys) {
        begin(kind, keys);
        history.add(new Event.Returned(0));
    }

    private Snapshot showing(String... keys) {
        return Snapshots.of(
                history.catalog(), Stream.of(keys).collect(Collectors.toMap(key -> key, HistoryTest::value)));
    }

    private List<Guarantee> broken(String... keys) {
        return Judge.now(history, showing(keys)).stream().map(Finding::broken).toList();
    }

    private void killAndRecover(String... keys) {
        history.add(new Event.Killed());
        assertThat(broken(keys)).isEmpty();
        history.add(history.recoveryOf(showing(keys)));
    }

    @Test
    void anOlderValueIsLostAlsoInAHistoryThatStartsFromARecovery() {
        make(Operation.Verb.WRITE, "a");
        History later = History.startingFrom(history.catalog(), showing(), Contract.PLAIN);
        assertThat(Judge.now(later, showing("a"))).extracting(Finding::verdict).containsExactly(Verdict.LOST);
    }

    @Test
    void halfABatchBreaksAtomicity() {
        begin(Operation.Verb.COMMIT, "a", "b");
        history.add(new Event.PowerLost());
        assertThat(Judge.now(history, showing("a"))).singleElement().satisfies(finding -> {
            assertThat(finding.broken()).isEqualTo(Guarantee.ATOMICITY);
            assertThat(finding.key()).isEqualTo("b");
            assertThat(finding.expected())
                    .isEqualTo("the 20 bytes of operation 0, since the same batch shows in key a");
        });
    }

    @Test
    void aDurableWriteWithoutAnEarlierUnsyncedOneBreaksOrder() {
        promise(Promise.DURABLE, true);
        make(Operation.Verb.UNSYNCED, "a");
        make(Operation.Verb.WRITE, "b");
        history.add(new Event.PowerLost());
        assertThat(broken("b")).containsExactly(Guarantee.ORDER);
        assertThat(broken("a")).containsExactly(Guarantee.DURABILITY);
    }

    @Test
    void aDeleteThatChangesNothingNeedNotSyncWhatCameBefore() {
        promise(Promise.DURABLE, true);
        make(Operation.Verb.UNSYNCED, "a");
        history.add(new Event.Began(new Operation(index++, 0, Operation.Verb.WRITE, List.of(new Edit("b", null)))));
        history.add(new Event.Returned(0));
        history.add(new Event.PowerLost());
        assertThat(broken()).isEmpty();
    }

    @Test
    void aReadMustShowAnUnsyncedWriteAlsoAfterADurableOne() {
        promise(Promise.DURABLE, true);
        make(Operation.Verb.UNSYNCED, "a");
        make(Operation.Verb.WRITE, "b");
        assertThat(Judge.ofKey(history, history.catalog().numberOf("a"), Snapshot.ABSENT))
                .isNotNull();
    }

    @Test
    void anUnsyncedWriteMustShowUntilACrash() {
        promise(Promise.ATOMIC, false);
        make(Operation.Verb.UNSYNCED, "a");
        assertThat(broken()).containsExactly(Guarantee.DURABILITY);
        history.add(new Event.Killed());
        assertThat(broken()).isEmpty();
        assertThat(Judge.lostNow(history, showing())).isEqualTo(1);
    }

    @Test
    void whatARecoveryShowedOutlastsAKillButNotAPowerLoss() {
        begin(Operation.Verb.WRITE, "a");
        killAndRecover("a");
        make(Operation.Verb.WRITE, "b");
        history.add(new Event.Killed());
        assertThat(broken("b")).containsExactly(Guarantee.DURABILITY);
        history.add(new Event.PowerLost());
        assertThat(broken("b")).isEmpty();
    }

    @Test
    void whereOrderIsPromisedASyncMakesARecoveryDue() {
        promise(Promise.ORDERED, true);
        make(Operation.Verb.WRITE, "a");
        make(Operation.Verb.WRITE, "b");
        killAndRecover("a");
        make(Operation.Verb.SYNC);
        history.add(new Event.PowerLost());
        assertThat(broken("a")).isEmpty();
        assertThat(broken()).isNotEmpty();
        assertThat(broken("a", "b")).isNotEmpty();
    }

    @Test
    void aWriteNeedsWhatItsRecoveryShowedAndNotWhatTheKillTook() {
        promise(Promise.ORDERED, true);
        make(Operation.Verb.WRITE, "a");
        make(Operation.Verb.WRITE, "b");
        killAndRecover("a");
        make(Operation.Verb.WRITE, "c");
        history.add(new Event.PowerLost());
        assertThat(broken("a", "c")).isEmpty();
        assertThat(broken("c")).containsExactly(Guarantee.ORDER);
    }

    @Test
    void aCloseAndAnOpenMakeNothingDue() {
        promise(Promise.DURABLE, true);
        make(Operation.Verb.UNSYNCED, "a");
        history.add(history.recoveryOf(showing("a")));
        history.add(new Event.Began(new Operation(1, 1, Operation.Verb.WRITE, List.of(new Edit("b", value("b"))))));
        history.add(new Event.Returned(1));
        history.add(new Event.PowerLost());
        assertThat(broken("b")).isEmpty();
    }
}
