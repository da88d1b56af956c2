package dev.powercut.oracle.program;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.crash.FileKinds;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Inode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * With no command, each file is judged by itself: it must be as it was before the running step, or after it. A name
 * that exists at neither time is a temporary one, and ignored, unless it is a removed file that has come back.
 */
public final class FileSubject extends ProgramSubject<FileSubject.WrongFiles> {
    /** A wrong file for each stage that has one, by its index. That is all that is kept of a state. */
    public record WrongFiles(Map<Integer, Offence> byStage) {}

    /** A file that is wrong at some stage. */
    public record Offence(Verdict verdict, String path, FileVersion actual) {}

    private final IntactFiles intact;
    private final Promise promise;

    /** For each path, the steps that gave that name to something. */
    private final Map<String, BitSet> madeIn = new HashMap<>();

    /** {@code intact} is of a run in which no call failed. */
    public FileSubject(Transcript transcript, FileKinds kinds, IntactFiles intact, Promise promise) {
        super(transcript, kinds);
        this.intact = intact;
        this.promise = promise;
        for (int call = 0; call < recording().size(); call++) {
            if (recording().call(call) instanceof FileCall.NameChange change && !(change instanceof FileCall.Unlink)) {
                madeIn.computeIfAbsent(change.path(), unused -> new BitSet())
                        .set(transcript.stageAt(call).begun());
            }
        }
    }

    WrongFiles observe(DirectoryImage image) {
        Map<Integer, Offence> byStage = new HashMap<>();
        for (String path : intact.pathsInQuestion(image)) {
            List<FileVersion> versions = intact.versionsOf(path);
            Inode inode = image.find(path).orElse(null);
            BitSet isAsAfter = new BitSet();
            for (int step = 0; step < versions.size(); step++) {
                isAsAfter.set(step, versions.get(step).is(inode));
            }
            for (int index = 0; index <= 2 * intact.steps(); index++) {
                StepsSoFar stage = StepsSoFar.withIndex(index);
                Verdict verdict = stage.verdictOn(isAsAfter::get, promise);
                if (verdict != null && isWorse(verdict, byStage.get(index)) && !isTemporary(path, versions, stage)) {
                    byStage.put(index, new Offence(verdict, path, FileVersion.of(image, path)));
                }
            }
        }
        return new WrongFiles(byStage);
    }

    private static boolean isWorse(Verdict verdict, @Nullable Offence known) {
        return known == null || (known.verdict == Verdict.LOST && verdict == Verdict.CORRUPT);
    }

    private boolean isTemporary(String path, List<FileVersion> versions, StepsSoFar stage) {
        int last = stage.begun();
        while (last >= 0 && !versions.get(last).exists()) {
            last--;
        }
        return last < 0 || (last < stage.finished() && wasMade(path, last + 2, stage.begun()));
    }

    /** A name also comes to be when a directory above it does. */
    private boolean wasMade(String path, int firstStep, int lastStep) {
        for (String name = path; !name.isEmpty(); name = name.substring(0, Math.max(0, name.lastIndexOf('/')))) {
            BitSet steps = madeIn.get(name);
            if (steps != null && steps.previousSetBit(lastStep) >= firstStep) {
                return true;
            }
        }
        return false;
    }

    @Override
    @Nullable
    ProgramViolation judgeAt(WrongFiles wrong, int point, StepsSoFar stage) {
        Offence offence = wrong.byStage.get(stage.index());
        return offence == null
                ? null
                : new ProgramViolation.WrongFile(
                        offence.verdict, point, stage, offence.path, offence.actual, intact.versionsOf(offence.path));
    }
}
