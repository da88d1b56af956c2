package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.Crash;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A crash after which a subject breaks a promise, with the follow-up that it takes, if any. */
public record FailingCrash<S extends Subject, V extends Violation>(S subject, Crash crash, int followUp, V violation) {
    public Recording recording() {
        return subject.recording();
    }

    public Probe<S> probe() {
        return Probe.of(subject, crash, followUp);
    }

    /** The same crash as a fresh process sees it, if it fails there. */
    Optional<FailingCrash<S, V>> afresh(Observer<S, V> observer) {
        return Optional.ofNullable(observer.observeAfresh(probe()).judge(crash.point(), crash.point(), followUp != 0))
                .map(again -> new FailingCrash<>(subject, crash, followUp, again));
    }

    boolean failsLike(@Nullable Violation other) {
        return other != null
                && other.isInFirstOpen() == violation.isInFirstOpen()
                && other.verdict() == violation.verdict()
                && other.afterFollowUp() == violation.afterFollowUp();
    }
}
