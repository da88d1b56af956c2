package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileCall.NameChange;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.files.Loss;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Turns a {@link Cut} into the losses that it stands for. */
final class Cuts {
    private final Recording recording;
    private final Map<Profile, Losable> losable = new EnumMap<>(Profile.class);

    Cuts(Recording recording) {
        this.recording = recording;
    }

    static boolean canTear(Write write, int unit) {
        return write.offset() / unit != (write.end() - 1) / unit;
    }

    /** The calls that are worth losing at a point, in ascending order; only the last {@code most} if there are more. */
    int[] unsynced(Profile profile, int point, int most) {
        return losable.computeIfAbsent(profile, unused -> new Losable(recording.model(), profile))
                .at(point, most);
    }

    Crash crashOf(Cut cut) {
        List<Loss> losses = switch (cut.kind()) {
            case EVERYTHING_SURVIVES -> List.of();
            case NOTHING_SURVIVES, ONLY_NAMES_SURVIVE, NAMES_AND_SIZES_SURVIVE -> sweeping(cut);
            case ONE_DISK_LOSES_ALL ->
                Arrays.stream(unsynced(cut.profile(), cut.point(), Integer.MAX_VALUE))
                        .filter(call -> recording.volumeOf(call) == recording.volumeOf((int) cut.detail()))
                        .mapToObj(Loss::dropped)
                        .toList();
            case ONE_IS_LOST -> List.of(Loss.dropped((int) cut.detail()));
            case ONLY_ITS_ZEROS_SURVIVE -> List.of(Loss.inPart((int) cut.detail()));
            case OVERWRITES_LOSE_THEIR_START -> tornOverwrites(cut, Cut.LossPattern.FIRST_UNIT_IS_MISSING);
            case OVERWRITES_LOSE_THEIR_END -> tornOverwrites(cut, Cut.LossPattern.LAST_UNIT_IS_MISSING);
            case RANDOM -> random(cut);
            default ->
                List.of(tear((int) cut.detail(), cut.kind(), cut.profile().unit()));
        };
        return new Crash(cut.profile(), cut.point(), losses);
    }

    private List<Loss> sweeping(Cut cut) {
        List<Loss> losses = new ArrayList<>();
        for (int call : unsynced(cut.profile(), cut.point(), Integer.MAX_VALUE)) {
            FileCall change = recording.call(call);
            if (change instanceof Write && cut.kind() == Cut.LossPattern.NAMES_AND_SIZES_SURVIVE) {
                losses.add(tear(call, Cut.LossPattern.ONE_IS_BLANK, 1));
            } else if (change instanceof Write || cut.kind() == Cut.LossPattern.NOTHING_SURVIVES) {
                losses.add(Loss.dropped(call));
            }
        }
        return losses;
    }

    private List<Loss> tornOverwrites(Cut cut, Cut.LossPattern kind) {
        int unit = cut.profile().unit();
        return Arrays.stream(unsynced(cut.profile(), cut.point(), Integer.MAX_VALUE))
                .filter(call ->
                        recording.call(call) instanceof Write write && canTear(write, unit) && !recording.grows(call))
                .mapToObj(call -> tear(call, kind, unit))
                .toList();
    }

    private Loss tear(int call, Cut.LossPattern kind, int unit) {
        Write write = (Write) recording.call(call);
        long first = write.offset() / unit * unit;
        long last = (write.end() - 1) / unit * unit;
        long middle = (first + last) / 2 / unit * unit;
        return switch (kind) {
            case ENDS_AFTER_FIRST_UNIT -> cutShort(call, write, Math.min(first + unit, last));
            case ENDS_BEFORE_LAST_UNIT -> cutShort(call, write, last);
            case FIRST_UNIT_IS_MISSING -> Loss.missing(call, write, first, first + unit);
            case MIDDLE_UNIT_IS_MISSING -> Loss.missing(call, write, middle, middle + unit);
            case LAST_UNIT_IS_MISSING -> Loss.missing(call, write, last, last + unit);
            default -> Loss.missing(call, write, write.offset(), write.end());
        };
    }

    /** Nothing from {@code end} on arrives: neither the size, if the write grows the file, nor the bytes. */
    private Loss cutShort(int call, Write write, long end) {
        Loss rest = Loss.missing(call, write, end, write.end());
        return recording.grows(call) ? rest.and(Loss.endsAt(call, end)) : rest;
    }

    /** Each cut draws its own rate of loss, so that some lose one change in many, and some nearly all. */
    private List<Loss> random(Cut cut) {
        SeededRandom random = new SeededRandom(cut.detail());
        int[] calls = unsynced(cut.profile(), cut.point(), random.oneIn(8) ? Integer.MAX_VALUE : 2 << random.below(5));
        double rate = random.oneIn(2) ? random.fraction() : 0;
        int certain = calls[random.below(calls.length)];
        boolean namesSurvive = random.oneIn(2);
        List<Loss> losses = new ArrayList<>();
        Arrays.stream(calls).forEachOrdered(call -> {
            FileCall change = recording.call(call);
            if (call == certain || (random.fraction() < rate && !(namesSurvive && change instanceof NameChange))) {
                losses.add(
                        change instanceof Write write && !random.oneIn(4)
                                ? randomTear(call, write, cut.profile().unit(), random)
                                : recording.model().zeroesPartOfAPage(call) && random.oneIn(2)
                                        ? Loss.inPart(call)
                                        : Loss.dropped(call));
            }
        });
        return losses;
    }

    private Loss randomTear(int call, Write write, int unit, SeededRandom random) {
        long first = write.offset() / unit * unit;
        int units = (int) ((write.end() - 1 - first) / unit) + 1;
        long certain = first + (long) random.below(units) * unit;
        Loss loss =
                random.oneIn(3) ? cutShort(call, write, certain) : Loss.missing(call, write, certain, certain + unit);
        double rate = random.oneIn(4) ? 0 : random.fraction();
        for (long at = first; at < write.end(); at += unit) {
            if (random.fraction() < rate) {
                loss = loss.and(Loss.missing(call, write, at, at + unit));
            }
        }
        return loss;
    }
}
