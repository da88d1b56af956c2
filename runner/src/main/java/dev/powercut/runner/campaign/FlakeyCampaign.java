package dev.powercut.runner.campaign;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.ledger.Ledger;
import dev.powercut.oracle.kv.ledger.LedgerReplay;
import dev.powercut.oracle.random.SeededRandom;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.Round;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.reports.Texts;
import dev.powercut.reports.torture.CampaignText;
import dev.powercut.runner.kernel.FlakeyDisk;
import dev.powercut.worker.load.FileSizing;
import dev.powercut.worker.torture.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;

/** Cuts the power of a real ext4 image. A round is: mkfs, mount, fill, cut, kill, mount again, verify. */
final class FlakeyCampaign extends Campaign {
    private static final int OPERATIONS = 20_000;
    private static final int MIN_DELAY_MILLIS = 10;
    private static final int MAX_DELAY_MILLIS = 3000;
    private static final int MIN_LYING_MILLIS = 2000;
    private static final int MAX_LYING_MILLIS = 9000;

    private final boolean lying;
    private Round.Fault fault = Round.Fault.LYING_DISK;

    /** The ledger's length just before this round's cut; none if the fill had ended by then. */
    private long cutAt;

    /** A {@code lying} disk drops writes one second in four. */
    FlakeyCampaign(CampaignOptions options, boolean lying) {
        super("flakey", options, FileSizing.FLAKEY);
        this.lying = lying;
        CannotRunException.refuseIf(
                !options.engine().startingState().disks().isEmpty(),
                "torture flakey has one disk; torture powercut takes --disk");
    }

    @Override
    Round.Setup setup() {
        return new Round.Setup(fault, engine.title(), List.of(), false);
    }

    @Override
    void runRounds(Iterator<Long> numbers, Listener listener) throws IOException {
        try (FlakeyDisk disk = FlakeyDisk.create(path("disk"))) {
            if (!lying) {
                fault = disk.hasDeviceMapper() ? Round.Fault.DM_FLAKEY : Round.Fault.SHUTDOWN_IOCTL;
            } else if (!disk.hasDeviceMapper()) {
                throw new CannotRunException(
                        "--periodic needs the device-mapper target flakey, which this kernel lacks");
            }
            listener.say("cutting the power with " + CampaignText.of(fault));
            boolean more = true;
            while (more && numbers.hasNext()) {
                more = tell(listener, play(numbers.next(), disk));
            }
        }
    }

    private Round play(long number, FlakeyDisk disk) throws IOException {
        SeededRandom random = new SeededRandom(number);
        int delay = lying
                ? random.between(MIN_LYING_MILLIS, MAX_LYING_MILLIS)
                : random.between(MIN_DELAY_MILLIS, MAX_DELAY_MILLIS);
        String detail = "cut " + delay + " ms after the first acknowledgement";
        // Inside the image, the ledger's own fsyncs would commit the engine's renames.
        Target target = new Target(disk.mountPoint().resolve("store"), path(Ledger.DEFAULT_NAME), engine);
        Files.deleteIfExists(target.ledger());
        disk.formatAndMount();
        try {
            create(target);
            FillResult fill = fillAndCut(target, number, delay, disk);
            FillResult.Failure failure = fill.failure();
            if (failure != null) {
                Campaign.requireSpace(target, failure);
                if (failure.stage() == Stage.RECOVERY) {
                    throw new CannotRunException("round " + number + " cannot run: " + Texts.plain(failure.reason()));
                }
                Round.Failure evidence = keep("with no crash at all, " + failure.reason(), target, number);
                return round(number, "engine failed", detail, fill, Verification.NOTHING, evidence);
            }
            if (!disk.restorePower() || !Files.isDirectory(target.dir())) {
                if (!lying) {
                    throw new CannotRunException("round " + number + ": the image did not mount again after the cut");
                }
                return round(number, Round.NOT_JUDGED, detail + ", no mount", fill, Verification.NOTHING, null);
            }
            Verification verification = verify(target, cutAt);
            if (lying ? verification.count(Verdict.CORRUPT) > 0 : !verification.passed()) {
                String reason = withNoCrash(number, target) + "verify failed after a " + detail;
                return round(number, "failed", detail, fill, verification, keep(reason, target, number));
            }
            String outcome = verification.passed() ? Round.SURVIVED : Round.LOSSES;
            return round(
                    number,
                    verification.coverage().opened() ? outcome : Round.NOT_JUDGED,
                    detail,
                    fill,
                    verification,
                    null);
        } finally {
            disk.unmount();
        }
    }

    /** The result has a failure only if that came before any fault, and then there was no cut. */
    private FillResult fillAndCut(Target target, long seed, int delayMillis, FlakeyDisk disk) throws IOException {
        cutAt = LedgerReplay.NO_CUT;
        FillResult fill;
        List<Driver.Stop> thrown;
        try (TortureWorker filler = startWorker()) {
            thrown = filler.refusals();
            fill = filler.fill(target, plan(seed, OPERATIONS), Stage.LEDGER, () -> {
                try {
                    if (lying) {
                        disk.startLying();
                    }
                    Thread.sleep(delayMillis);
                    if (lying || filler.isFilling()) {
                        cutAt = disk.cutPower(target.ledger());
                        filler.killAfter(Duration.ZERO);
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                } catch (InterruptedException e) {
                    throw CannotRunException.interrupted(e);
                }
            });
        }
        if (cutAt != LedgerReplay.NO_CUT) {
            // What is no refusal may have thrown because the disk was gone.
            return new FillResult(
                    0,
                    List.of(),
                    judgeThrows(FillResult.NOTHING, thrown, target).refusals(),
                    null);
        }
        fill = judgeThrows(fill, thrown, target);
        if (fill.failure() == null) {
            cutAt = disk.cutPower(target.ledger());
        }
        return fill;
    }

    /** The image goes on any exit, so the evidence moves out of it. */
    private Round.Failure keep(String reason, Target target, long number) throws IOException {
        Target kept = Target.of(path("round-" + number), engine);
        FileTrees.copy(target.dir(), kept.dir());
        Files.move(target.ledger(), kept.ledger());
        return failure(reason, kept, cutAt);
    }
}
