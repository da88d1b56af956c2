package dev.powercut.oracle.trace;

import org.jspecify.annotations.Nullable;

/** Makes the calls of one recording fail that {@link Faults} chooses, and adds them to it. */
public final class FailingDisk {
    private final Transcriber recording;
    private final Faults faults;
    private final CallContext context = new CallContext();
    private boolean full;
    private @Nullable Intent shortened;

    public FailingDisk(Transcriber recording, Faults faults) {
        this.recording = recording;
        this.faults = faults;
    }

    /** For the next life. */
    public void makeRoom() {
        full = false;
    }

    public Intent.Answer answer(Intent intent) {
        if (!intent.mayFail()) {
            return Intent.Answer.ALLOW;
        }
        shortened = null;
        String path = recording.pathOf(intent.file(), intent.path());
        if (full) {
            return Fault.DISK_FULL.canFail(intent.kind()) ? fail(intent, "ENOSPC") : Intent.Answer.ALLOW;
        } else if (recording.files.model().isScratch(path)) {
            return Intent.Answer.ALLOW;
        }
        context.catchUpWith(recording.files.model());
        Fault fault = faults.choose(context.of(intent.kind(), intent.call(), path));
        if (fault != Fault.DISK_FULL) {
            return fault == null ? Intent.Answer.ALLOW : fail(intent, "EIO");
        }
        full = true;
        long fitting = faults.fitting(intent.bytes());
        shortened = fitting == 0 ? null : intent;
        return fitting == 0 ? fail(intent, "ENOSPC") : new Intent.Answer(null, fitting);
    }

    private Intent.Answer fail(Intent intent, String error) {
        recording.fail(intent, error);
        return new Intent.Answer(error, 0);
    }

    /** After each event: the rest of a short write fails after the part that fitted. */
    public void noteAdded(FileEvent event) {
        if (shortened != null && event instanceof FileEvent.Wrote wrote && wrote.file() == shortened.file()) {
            recording.fail(shortened, "a short count");
            shortened = null;
        }
    }
}
