package dev.powercut.runner.campaign;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.kv.ledger.LedgerReplay;
import dev.powercut.oracle.random.SeededRandom;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.Round;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.reports.Texts;
import dev.powercut.worker.load.Trait;
import dev.powercut.worker.torture.Target;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rounds of a kill campaign that pile up in one directory. It serves one thread at a time. */
final class KillLane implements Closeable {
    private static final int OPERATIONS = 5000;
    private static final int MIN_DELAY_MILLIS = 10;
    private static final int MAX_DELAY_MILLIS = 500;
    private static final int RECOVERY_ROUND = 5;
    private static final int MEAN_OPERATION_BYTES = 8000;
    private static final int MAX_PREFILL_OPERATIONS = 50_000;

    /** Small values and compaction keep a directory small, while each verify has more history to judge. */
    private static final int LEDGER_WEIGHT = 64;

    private final Campaign campaign;
    private final Target target;
    private final KillCampaign.Settings settings;
    private @Nullable TortureWorker nextFiller;
    private Duration openTime = Duration.ofMillis(MIN_DELAY_MILLIS);
    private long startingStateBytes;
    private boolean crashed;
    private boolean failed;

    KillLane(Campaign campaign, Target target, KillCampaign.Settings settings) {
        this.campaign = campaign;
        this.target = target;
        this.settings = settings;
    }

    /** Returns nothing once a round has failed here: its directory is evidence now. */
    Optional<Round> run(long number) {
        if (failed) {
            return Optional.empty();
        }
        failed = true;
        try {
            Round round = play(number);
            failed = round.failure() != null;
            return Optional.of(round);
        } catch (IOException e) {
            throw new CannotRunException("round " + number + ": " + Texts.explain(e), e);
        }
    }

    private Round play(long number) throws IOException {
        if (!Files.exists(target.dir())) {
            create();
        }
        SeededRandom random = new SeededRandom(number);
        boolean inRecovery = number % RECOVERY_ROUND == 0;
        Duration delay = inRecovery
                ? Duration.ofNanos((long) (openTime.toNanos() * random.fraction()))
                : Duration.ofMillis(random.between(MIN_DELAY_MILLIS, MAX_DELAY_MILLIS));
        String detail =
                "kill " + delay.toMillis() + " ms after the " + (inRecovery ? "open began" : "first acknowledgement");
        // Each JVM starts while the one before it works, so that no round waits for a start-up.
        try (TortureWorker filler = nextFiller == null ? campaign.startWorker() : nextFiller;
                TortureWorker verifier = campaign.startWorker()) {
            nextFiller = null;
            FillResult fill = filler.fill(
                    target,
                    campaign.plan(number, OPERATIONS),
                    inRecovery ? Stage.RECOVERY : Stage.LEDGER,
                    () -> filler.killAfter(delay));
            openTime = inRecovery ? openTime : Objects.requireNonNullElse(filler.openTime(), openTime);
            nextFiller = campaign.startWorker();
            Verification verification = Campaign.onCopy(target, () -> verifier.verify(target, LedgerReplay.NO_CUT));
            FillResult checked = campaign.judgeThrows(fill, filler.refusals(), target);
            return judge(number, filler.fillStage(), detail, checked, verification);
        }
    }

    private Round judge(long number, Stage stage, String detail, FillResult fill, Verification verification)
            throws IOException {
        String outcome = stage == Stage.FINISHED ? "finished first" : stage.label();
        String reason =
                verification.passed() ? null : "verify failed after a " + detail + ", in stage " + stage.label();

        FillResult.Failure failure = fill.failure();
        if (failure != null) {
            Campaign.requireSpace(target, failure);
            if (failure.stage() == Stage.RECOVERY && verification.coverage().operations() == 0 && !crashed) {
                throw new CannotRunException("round " + number + " cannot run: " + Texts.plain(failure.reason()));
            }
            outcome = "engine failed";
            reason = failure.reason();
        }
        crashed |= failure == null && stage != Stage.FINISHED;
        if (reason != null) {
            reason = crashed
                    ? campaign.withNoCrash(number, target) + reason
                    : "with no crash at all, " + (failure != null ? reason : "verify failed after a clean close");
        } else if (settings.maxBytes() != 0 && weight() > settings.maxBytes()) {
            FileTrees.delete(target.dir());
        }
        return campaign.round(
                number, outcome, detail, fill, verification, reason == null ? null : evidence(reason, verification));
    }

    /** A verify that passes shows nothing of the failure, so its command is left out. */
    private Round.Failure evidence(String reason, Verification verification) {
        return verification.passed() && !campaign.engine.has(Trait.INSPECTABLE)
                ? new Round.Failure(reason, target.dir().toString(), List.of())
                : campaign.failure(reason, target, LedgerReplay.NO_CUT);
    }

    private long weight() throws IOException {
        return Math.max(
                FileTrees.bytes(target.dir()) - startingStateBytes, LEDGER_WEIGHT * Files.size(target.ledger()));
    }

    private void create() throws IOException {
        campaign.create(target);
        crashed = false;
        startingStateBytes = FileTrees.bytes(target.dir());
        // These seeds are negative, so that their keys are no round's.
        long missing = settings.startBytes();
        for (long seed = -1; missing > 0; seed--) {
            campaign.prefill(
                    target, seed, (int) Math.min(MAX_PREFILL_OPERATIONS, missing / MEAN_OPERATION_BYTES + 100));
            missing = settings.startBytes() - FileTrees.bytes(target.dir());
        }
    }

    @Override
    public void close() throws IOException {
        if (nextFiller != null) {
            nextFiller.close();
        }
    }
}
