package dev.powercut.oracle.crash;

/** One recording of an engine or a program. It is all that the explorer knows of either. */
public interface Subject {
    Recording recording();

    /** Whether an observer can go on in a state: do more work there, and look again. */
    default boolean followsUp() {
        return false;
    }

    /** Before this crash point the subject is still creating its files, and has acknowledged nothing. */
    default int createdAt() {
        return 0;
    }

    /** Whether most of its calls are a server's own start and stop. The user's steps are then cut first. */
    default boolean hasAServer() {
        return false;
    }

    /** What an observer is told besides the directory. Two states are the same only if this is too. It never falls. */
    default int contextAt(int point) {
        return 0;
    }
}
