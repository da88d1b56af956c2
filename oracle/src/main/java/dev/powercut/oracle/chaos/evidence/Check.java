package dev.powercut.oracle.chaos.evidence;

import dev.powercut.oracle.Labelled;

/** The checks of a chaos run. Their labels are a contract: they stand in result lines and saved schedules. */
public enum Check implements Labelled {
    PHANTOM_OBJECT,
    WRONG_CONTENT,
    WRONG_BITMAP,
    WRONG_VERSION,
    TORN_OBJECT,
    LOST_WRITE,
    LOST_OBJECT,
    RESTART_CHANGED_STATE,
    UNEXPECTED_ERROR,
    DEADLOCK,
    NO_PROGRESS,
    START_FAILED,
    DISK_NOT_IDLE,
    BAD_REQUEST,
    OVERLAPPING_WRITES,
    WRONG_LIST,
    SPACE_LEAK
}
