package dev.powercut.worker.torture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.powercut.engine.api.DamageException;
import dev.powercut.engine.api.SetupException;
import dev.powercut.engine.forge.ForgeStore;
import dev.powercut.engine.forge.Inspection;
import dev.powercut.engine.log.TornTail;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.kv.Catalog;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.ReadBack;
import dev.powercut.oracle.kv.Value;
import dev.powercut.oracle.kv.ledger.Ledger;
import dev.powercut.oracle.kv.ledger.LedgerReplay;
import dev.powercut.oracle.torture.PostMortem;
import dev.powercut.reports.Texts;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The post-mortem of a forge-store directory. It changes nothing. */
public final class Inspect {
    private final Target target;
    private final List<String> notes = new ArrayList<>();
    private @Nullable String ledgerState;

    private Inspect(Target target) {
        this.target = target;
    }

    public static PostMortem run(Target target) {
        target.requireDirectory();
        try {
            return new Inspect(target).run();
        } catch (SetupException e) {
            throw new CannotRunException(String.valueOf(e.getMessage()), e);
        } catch (IOException e) {
            throw new CannotRunException("cannot inspect " + target.dir() + ": " + Texts.explain(e), e);
        }
    }

    private PostMortem run() throws IOException {
        Inspection inspection = Inspection.of(target.dir());
        LedgerReplay replay = readLedger();
        List<PostMortem.KeyRow> keys = List.of();
        if (replay != null) {
            replay.requireEngine(target.engine().identity());
            keys = affectedKeys(replay.history(), inspection.keysInLeftovers());
        }
        List<PostMortem.FileRow> files = new ArrayList<>();
        for (Inspection.FileState file : inspection.files()) {
            String state = ledgerState != null && target.isLedger(target.dir().resolve(file.name()))
                    ? ledgerState
                    : file.state();
            files.add(new PostMortem.FileRow(file.name(), file.bytes(), state));
        }
        return new PostMortem(files, inspection.recovery(), keys, notes);
    }

    /** The files are worth seeing even when the ledger is of no use. */
    private @Nullable LedgerReplay readLedger() throws IOException {
        try {
            LedgerReplay replay = Ledger.read(target.ledger(), LedgerReplay.NO_CUT);
            TornTail tail = replay.tornTail();
            ledgerState = "the ledger, " + (tail == null ? "complete" : tail.describe());
            return replay;
        } catch (NoSuchFileException e) {
            notes.add("no ledger, so no key is listed: " + target.ledger() + " does not exist");
        } catch (CannotRunException e) {
            ledgerState = "the ledger, unreadable";
            notes.add("no key is listed: " + e.getMessage());
        }
        return null;
    }

    private List<PostMortem.KeyRow> affectedKeys(History history, Set<String> inLeftovers) throws IOException {
        Catalog catalog = history.catalog();
        List<PostMortem.KeyRow> rows = new ArrayList<>();
        try (ForgeStore store = new ForgeStore(target.dir(), Map.of(ForgeStore.READ_ONLY, "true"))) {
            ReadBack readBack = new ReadBack(store, catalog);
            int[] inDoubt = history.keysInDoubt();
            for (int key = 0; key < catalog.size(); key++) {
                String name = catalog.key(key);
                readBack.read(key);
                Finding finding = readBack.judge(history, key);
                Operation last = requireNonNull(history.lastOn(key));
                String why = inLeftovers.contains(name) ? "has a record in a left-over file" : null;
                if (finding != null) {
                    why = finding.verdict().label() + ": expected " + finding.expected();
                } else if (Arrays.binarySearch(inDoubt, key) >= 0) {
                    why = "operation " + last.index() + ", a " + (last.valueOf(name) == null ? "delete" : "put")
                            + ", was in flight";
                }
                if (why != null) {
                    String place = store.locate(name.getBytes(US_ASCII))
                            .map(at -> at.file() + ":" + at.offset())
                            .orElse("");
                    String reads = finding != null && finding.verdict() != Verdict.LOST
                            ? finding.verdict().label()
                            : age(store.get(name.getBytes(US_ASCII)), last.valueOf(name));
                    rows.add(new PostMortem.KeyRow(name, reads, finding == null, place, why));
                }
            }
        } catch (DamageException damage) {
            notes.add("the store does not open, so none of its " + catalog.size() + " keys can be read");
        }
        return rows;
    }

    /** New is the value of the last operation on the key, whether or not that was acknowledged. */
    private static String age(byte @Nullable [] answer, @Nullable Value last) {
        return answer == null ? "absent" : last != null && last.matches(answer) ? "new" : "old";
    }
}
