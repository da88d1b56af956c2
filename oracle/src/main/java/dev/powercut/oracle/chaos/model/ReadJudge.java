package dev.powercut.oracle.chaos.model;

import dev.powercut.engine.api.ReadResult;
import dev.powercut.oracle.chaos.evidence.Check;
import dev.powercut.oracle.chaos.evidence.CheckFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds what a read gave against what was promised. */
public final class ReadJudge {
    private static final int CANDIDATES_SHOWN = 6;

    private ReadJudge() {}

    /** While a store runs, only the acknowledged version is right. */
    public static void checkLive(ObjectModel object, ReadAnswer reading) {
        ObjectState expected = object.acked();
        ReadResult result = reading.result();
        if (result == null) {
            if (!expected.isAbsent()) {
                throw violation(Check.LOST_OBJECT, object, "reads as ENOENT");
            }
            return;
        }
        if (expected.isAbsent()) {
            throw phantom(object, result);
        }
        if (result.length() != reading.length()) {
            throw violation(Check.WRONG_CONTENT, object, "gave " + result.length() + " bytes of " + reading.length());
        }
        int at = object.content()
                .firstDifference(object.id(), expected, reading.offset(), reading.length(), reading.bytes());
        if (at >= 0) {
            String difference = Content.describeDifference(object.id(), expected, at, reading.bytes());
            throw violation(Check.WRONG_CONTENT, object, "differs from " + expected + ": " + difference);
        }
        checkLabels(object, expected, result);
    }

    /** Names the version that a recovery brought back, from a read of all that is used of the object. */
    public static ObjectState identifyRecovered(ObjectModel object, ReadAnswer reading) {
        List<ObjectState> legal = object.legalAfterRecovery();
        ReadResult result = reading.result();
        if (result == null) {
            // Deletes look alike. The latest leaves the most versions legal, so it cannot cause a false alarm.
            for (int i = legal.size() - 1; i >= 0; i--) {
                if (legal.get(i).isAbsent()) {
                    return legal.get(i);
                }
            }
            throw violation(Check.LOST_OBJECT, object, "is gone after recovery, and no delete explains it");
        }
        if (result.length() != reading.length()) {
            throw violation(Check.TORN_OBJECT, object, "gave only " + result.length() + " bytes after recovery");
        }
        ObjectState found = find(object, legal, reading);
        if (found != null) {
            return found;
        }
        for (ObjectState version : legal) {
            if (!version.isAbsent() && hasBytesOf(object, version, reading)) {
                checkLabels(object, version, result);
            }
        }
        throw legal.stream().allMatch(ObjectState::isAbsent)
                ? phantom(object, result)
                : lostWrite(object, legal, result, reading);
    }

    /** Whether the read gave, whole and under its own labels, a version that the object held at some time. */
    public static boolean isAnyFormerVersion(ObjectModel object, ReadAnswer reading) {
        return find(object, object.history(), reading) != null;
    }

    /** Whether the read gave this very state. */
    public static boolean shows(ObjectModel object, ObjectState state, ReadAnswer reading) {
        return state.isAbsent() ? reading.result() == null : find(object, List.of(state), reading) != null;
    }

    public static CheckFailure violation(Check check, ObjectModel object, String what) {
        return new CheckFailure(
                check, "object " + object.id() + " " + what + "\npromised: " + object.describePromises());
    }

    /** The version with these bytes and labels. The model lets no two that are in play agree in all of them. */
    private static @Nullable ObjectState find(ObjectModel object, List<ObjectState> versions, ReadAnswer reading) {
        ReadResult result = reading.result();
        for (int i = versions.size() - 1; i >= 0 && result != null && result.length() == reading.length(); i--) {
            ObjectState version = versions.get(i);
            if (!version.isAbsent()
                    && version.number() == result.version()
                    && version.bitmap() == result.bitmap()
                    && hasBytesOf(object, version, reading)) {
                return version;
            }
        }
        return null;
    }

    private static boolean hasBytesOf(ObjectModel object, ObjectState version, ReadAnswer reading) {
        return object.content().firstDifference(object.id(), version, 0, reading.length(), reading.bytes()) < 0;
    }

    private static void checkLabels(ObjectModel object, ObjectState version, ReadResult result) {
        if (result.version() != version.number()) {
            throw violation(
                    Check.WRONG_VERSION, object, "holds the bytes of " + version + ", but as v" + result.version());
        }
        if (result.bitmap() != version.bitmap()) {
            throw violation(
                    Check.WRONG_BITMAP,
                    object,
                    "holds the bytes of " + version + ", but with " + describeBitmap(object, result.bitmap()));
        }
    }

    private static String describeBitmap(ObjectModel object, int bitmap) {
        int sequence = ObjectState.sequenceOfBitmap(bitmap);
        for (ObjectState version : object.legalAfterRecovery()) {
            if (version.bitmap() == bitmap && !version.isAbsent()) {
                return "the bitmap of " + version;
            }
        }
        return sequence > 0 && sequence < object.acked().sequence()
                ? "the bitmap of write #" + sequence
                : "the bitmap 0x" + Integer.toHexString(bitmap);
    }

    private static CheckFailure phantom(ObjectModel object, ReadResult result) {
        return violation(Check.PHANTOM_OBJECT, object, "must be absent, but reads as v" + result.version());
    }

    private static CheckFailure lostWrite(
            ObjectModel object, List<ObjectState> legal, ReadResult result, ReadAnswer reading) {
        byte[] bytes = reading.bytes();
        Content content = object.content();
        List<ObjectState> candidates = new ArrayList<>(legal);
        candidates.removeIf(ObjectState::isAbsent);
        candidates.sort(Comparator.comparingInt(version -> content.differingGranules(object.id(), version, reading)));
        StringBuilder text = new StringBuilder("came back as v" + result.version() + ", with bytes that are no version")
                .append(" at or above ")
                .append(legal.get(0));
        for (ObjectState version : candidates.subList(0, Math.min(candidates.size(), CANDIDATES_SHOWN))) {
            int at = content.firstDifference(object.id(), version, 0, reading.length(), bytes);
            text.append("\nagainst " + version + ", " + content.differingGranules(object.id(), version, reading))
                    .append(" granule(s) differ: " + Content.describeDifference(object.id(), version, at, bytes));
        }
        if (candidates.size() > CANDIDATES_SHOWN) {
            text.append("\nand " + (candidates.size() - CANDIDATES_SHOWN) + " candidates that are further off");
        }
        return violation(Check.LOST_WRITE, object, text.toString());
    }
}
