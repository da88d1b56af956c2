package dev.powercut.worker.calls;

import dev.powercut.oracle.crash.FileKinds;
import dev.powercut.oracle.random.SeededRandom;
import dev.powercut.oracle.trace.Intent;
import dev.powercut.worker.linux.RawFiles;
import dev.powercut.worker.linux.SystemCall;
import java.util.HashMap;
import java.util.Map;

/**
 * Lets some calls take their time, as on a real disk, while the other threads run on. Otherwise a sync would win every
 * race, and a program that never waits for its own would pass. Holding a thread is only ever a schedule that the kernel
 * could have chosen, so the guesses in here cannot cause a finding. They keep us from waiting where nothing can happen.
 */
final class Holds {
    private static final int SHORT_MICROS = 6_000;
    private static final int LONG_MICROS = 200_000;
    private static final int FIRST_GLANCE_MICROS = 300;

    /** How many calls of others a sync may wait for. Time alone would let few pass, since we slow each of them down. */
    private static final int MOST_OVERTAKING = 256;

    /** How many long holds may be in vain, of first calls and of later ones. */
    private static final int MOST_IN_VAIN = 3;

    /** Calls of one kind, on one kind of file. */
    private static final class Situation {
        int calls;
        int inVain;

        /** Syncs back off slowly: behind most of them the others just queue up, and it is the rare one that is raced. */
        int heldOneIn(boolean syncs) {
            return syncs ? 1 << Math.min(inVain / 8, 8) : 16 << Math.min(inVain, 8);
        }
    }

    private final Host host;
    private final RawFiles files;
    private final SeededRandom random;
    private final Map<String, Situation> situations = new HashMap<>();
    private final Map<String, String> kinds = new HashMap<>();
    private final int[] longInVain = new int[2];
    private long progress;

    Holds(Host host, RawFiles files, long seed) {
        this.host = host;
        this.files = files;
        random = new SeededRandom(SeededRandom.mix(seed));
    }

    /** A thread has made a call that has a place in the recording. */
    void noteProgress() {
        progress++;
    }

    /** Returns whether the call is held. If so, {@code release} is run later. */
    boolean hold(Caller caller, Intent intent, Runnable release) {
        if (host.callers().size() == 1) {
            return false;
        }
        boolean syncs = intent.kind() == Intent.Effect.SYNC;
        Situation situation = situations.computeIfAbsent(
                intent.call() + caller.marks + kinds.computeIfAbsent(intent.path(), FileKinds::of),
                unused -> new Situation());
        situation.calls++;
        // A thread that works in the background may be raced by one that takes long. The first call is a program's only
        // one, and the third is a server's once it has started.
        int occasion = caller.marks ? -1 : situation.calls == 1 ? 0 : situation.calls == 3 && syncs ? 1 : -1;
        boolean isLong = occasion >= 0 && longInVain[occasion] < MOST_IN_VAIN;
        if (!isLong && !random.oneIn(situation.heldOneIn(syncs))) {
            return false;
        } else if (!anyOtherCanRun(caller)) {
            situation.inVain += isLong || syncs ? 0 : 1;
            return false;
        }
        int overtaking = syncs ? random.below(MOST_OVERTAKING) : 0;
        new Hold(caller, situation, isLong ? occasion : -1, overtaking, release).glance();
        return true;
    }

    private final class Hold {
        private final Caller caller;
        private final Situation situation;
        private final int longOccasion;
        private final Runnable release;
        private final long progressBefore = progress;
        private final int shortMicros = random.between(FIRST_GLANCE_MICROS, SHORT_MICROS);
        private final int overtaking;
        private long progressSeen = progress;
        private int micros;
        private int quietMicros;

        Hold(Caller caller, Situation situation, int longOccasion, int overtaking, Runnable release) {
            this.overtaking = overtaking;
            this.caller = caller;
            this.situation = situation;
            this.longOccasion = longOccasion;
            this.release = release;
        }

        void glance() {
            boolean inVain = progress == progressBefore;
            if (progress > progressSeen && progress - progressBefore < overtaking) {
                quietMicros = 0;
            }
            progressSeen = progress;
            int left = Math.min(
                    LONG_MICROS - micros, inVain && longOccasion >= 0 ? LONG_MICROS : shortMicros - quietMicros);
            if (micros == 0 || (left > 0 && anyOtherCanRun(caller))) {
                int step = Math.min(Math.max(FIRST_GLANCE_MICROS, quietMicros / 2), left);
                micros += step;
                quietMicros += step;
                host.later(1000L * step, this::glance);
                return;
            }
            situation.inVain = inVain ? situation.inVain + 1 : 0;
            if (inVain && micros >= LONG_MICROS) {
                longInVain[longOccasion]++;
            }
            release.run();
        }
    }

    /** Of those that have worked on the directory, and the first of each process. The rest are a runtime's own. */
    private boolean anyOtherCanRun(Caller held) {
        for (Caller other : host.callers()) {
            boolean counts = !other.equals(held) && (other.takesPart || other.tracee.process() == other.tracee.id);
            if (counts && (other.waiting || wakesByItself(files.head(other.tracee.proc + "syscall")))) {
                return true;
            }
        }
        return false;
    }

    /** The text is "running", or the number of the call that the thread is in, and its arguments. */
    private static boolean wakesByItself(String text) {
        String[] words = text.split(" ", -1);
        if (words.length < 7) {
            return !text.isEmpty();
        }
        SystemCall call = SystemCall.withNumber(Long.parseLong(words[0]));
        return call != null
                && switch (call) {
                    case READ, WAIT4, CLONE -> false;
                    case POLL -> !isForever(words[3]);
                    case EPOLL_WAIT, EPOLL_PWAIT -> !isForever(words[4]);
                    case PPOLL, RT_SIGTIMEDWAIT -> !words[3].equals("0x0");
                    case FUTEX, EPOLL_PWAIT2, SEMTIMEDOP -> !words[4].equals("0x0");
                    case SELECT, PSELECT6 -> !words[5].equals("0x0");
                    default -> true;
                };
    }

    private static boolean isForever(String milliseconds) {
        return milliseconds.endsWith("ffffffff");
    }
}
