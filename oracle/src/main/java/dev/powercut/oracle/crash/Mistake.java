package dev.powercut.oracle.crash;

/** What a subject did wrong. Numbers are calls of its recording. */
public sealed interface Mistake {
    /**
     * A change was relied on before it was durable.
     *
     * @param reliedOnBy an acknowledgement, or a later change that did reach the disk
     * @param near the call that {@code why} is about
     */
    record Unsynced(int call, int reliedOnBy, Why why, int near) implements Mistake {
        /** Why a sync that the author can point to did not help. */
        public enum Why {
            NO_SYNC,
            KILLED_IN_BETWEEN,
            SYNC_BEGAN_TOO_EARLY,
            SYNC_OF_ANOTHER_RANGE,
            SYNC_FAILED
        }
    }

    /** Nothing was due yet, but recovery reads on past a lost write, into a later one to the same file. */
    record ReadPastAGap(int call, int later) implements Mistake {}

    /** A power loss or a kill cut a write short, and recovery does not cope. */
    record Torn(int call, boolean byKill) implements Mistake {}

    /** Recovery leaves a torn write where it is, and writes on behind it. */
    record TearNotRepaired(int call) implements Mistake {}

    /** Nothing was lost, and yet what this call acknowledged is not there. */
    record NotRecovered(int call) implements Mistake {}

    /** The directory is right before this call, and wrong after it. */
    record WrongAfter(int call) implements Mistake {}

    /** Recovery gives the right answers after this call, or its loss, but what is written next does not last. */
    record UnfitForWriting(int call) implements Mistake {}

    /** A call failed earlier, and the other mistakes are in what the subject did about that. */
    record AfterFailedCall(int call) implements Mistake {}

    /** Nothing had been acknowledged yet, but the directory is of no use until somebody deletes it. */
    record InFirstOpen() implements Mistake {}

    /** A wrong answer during the recording itself. */
    record SeenLive(When when) implements Mistake {
        /** What had come before it. */
        public enum When {
            WHILE_RUNNING,
            AFTER_A_CLOSE,
            AFTER_A_KILL,
            AFTER_A_POWER_LOSS
        }
    }
}
