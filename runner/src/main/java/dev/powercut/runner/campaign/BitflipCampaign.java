package dev.powercut.runner.campaign;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.ledger.LedgerReplay;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.Round;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.worker.load.FileSizing;
import dev.powercut.worker.torture.FlipSites;
import dev.powercut.worker.torture.Target;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Flips one byte of a filled directory at a time. Here the verdict is inverted: verify must find damage. */
public final class BitflipCampaign extends Campaign {
    public static final long DEFAULT_SEED = 42;
    public static final int DEFAULT_OPERATIONS = 50_000;

    private final Target target;
    private final long seed;
    private final int operations;

    /** The seed decides the fill and, with a round's number, its flip. */
    BitflipCampaign(CampaignOptions options, long seed, int operations) {
        super("bitflip", options, FileSizing.FILL);
        this.target = Target.of(path("store"), engine);
        this.seed = seed;
        this.operations = operations;
    }

    @Override
    Round.Setup setup() {
        return new Round.Setup(Round.Fault.BITFLIP, engine.title(), List.of(), false);
    }

    @Override
    void runRounds(Iterator<Long> numbers, Listener listener) throws IOException {
        listener.say("filling with seed " + seed + " and " + operations + " operations");
        create(target);
        prefill(target, seed, operations);
        long number = numbers.next();
        Round round = failureUnflipped(number, "before the first flip");
        if (round != null) {
            tell(listener, round);
            return;
        }
        FlipSites sites = findSites();
        for (round = flip(number, sites);
                round.failure() == null && numbers.hasNext();
                round = flip(numbers.next(), sites)) {
            if (!tell(listener, round)) {
                // The time is up, and the last round has been told.
                if (failureUnflipped(round.number(), "") != null) {
                    throw new CannotRunException("verify failed after the last restore, so no flip proves anything");
                }
                return;
            }
        }
        Round last = round.failure() == null ? failureUnflipped(round.number(), "after the last restore") : null;
        tell(listener, last == null ? round : last);
    }

    private @Nullable Round failureUnflipped(long number, String when) throws IOException {
        Verification verification = verify(target, LedgerReplay.NO_CUT);
        String reason = "verify failed " + when + ", with no crash at all";
        return verification.passed()
                ? null
                : round(
                        number,
                        "failed unflipped",
                        when,
                        FillResult.NOTHING,
                        verification,
                        failure(reason, target, LedgerReplay.NO_CUT));
    }

    private FlipSites findSites() throws IOException {
        try (TortureWorker worker = startWorker()) {
            FlipSites sites = onCopy(target, () -> worker.findSites(target)).within(target.dir());
            if (sites.files().isEmpty()) {
                throw new CannotRunException("the fill left no sealed file to flip a byte in: raise --ops");
            }
            return sites;
        }
    }

    private Round flip(long number, FlipSites sites) throws IOException {
        Flip flip = new FlipAim(target.dir(), sites, seed).choose(number);
        flip.applyIn(target.dir());
        Verification verification = verify(target, LedgerReplay.NO_CUT);
        String miss = miss(sites, flip, verification);
        if (miss != null) {
            Round.Failure failure = failure(miss + "; the byte is still flipped", target, LedgerReplay.NO_CUT);
            return round(number, "missed", "flip " + flip, FillResult.NOTHING, verification, failure);
        }
        flip.applyIn(target.dir());
        boolean live = sites.scrubs() && sites.isLive(flip.file(), flip.offset());
        String outcome = verification.passed() ? Round.HARMLESS : live ? Round.CAUGHT_LIVE : Round.CAUGHT;
        return round(number, outcome, "flip " + flip, FillResult.NOTHING, verification, null);
    }

    /** What is wrong with how the engine took {@code flip}; null if nothing is. */
    static @Nullable String miss(FlipSites sites, Flip flip, Verification verification) {
        List<Finding> findings = verification.findings();
        if (verification.count(Verdict.DAMAGED) < findings.size()) {
            return "the flip at " + flip + " changed an answer, and the read did not report it";
        } else if (!sites.scrubs()) {
            return null;
        } else if (findings.stream().noneMatch(finding -> flip.file().equals(finding.file()))) {
            return "no damage was reported in " + flip.file() + " after the flip at " + flip;
        }
        // An open that refuses the directory returns no wrong byte either.
        boolean readReported =
                !verification.coverage().opened() || findings.stream().anyMatch(finding -> finding.key() != null);
        return readReported || !sites.isLive(flip.file(), flip.offset())
                ? null
                : "the flip at " + flip + " is in a live record, and the read did not report it";
    }
}
