package dev.powercut.runner.program;

import static dev.powercut.oracle.image.RawNames.quote;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.crash.FileKinds;
import dev.powercut.oracle.program.FileSubject;
import dev.powercut.oracle.program.IntactFiles;
import dev.powercut.oracle.program.Transcript;
import java.util.Optional;

/** The baseline where each file is judged by itself. */
record FileBaseline(IntactFiles intact, Promise promise) implements Baseline<FileSubject.WrongFiles> {
    @Override
    public FileSubject subjectOf(Transcript transcript, FileKinds kinds) {
        return new FileSubject(transcript, kinds, intact, promise);
    }

    @Override
    public boolean isAsAfter(int step, Transcript transcript, int point) {
        return intact.isAsAfter(step, transcript.model().intactAt(point));
    }

    @Override
    public Optional<String> differenceFrom(Transcript other) {
        return intact.differenceFrom(new IntactFiles(other))
                .map(path -> quote(path) + " differs (give --observe, or --scratch)");
    }
}
