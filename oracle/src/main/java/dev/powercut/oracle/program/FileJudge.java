package dev.powercut.oracle.program;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.crash.Evidence;
import dev.powercut.oracle.crash.Observer;
import dev.powercut.oracle.crash.Probe;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Inode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * With no command, each file is judged by itself: it must be as it was before the running step, or after it. A name
 * that exists at neither time is a temporary one, and ignored, unless it is a removed file that has come back. And what a
 * step removes may be gone only once something that it makes is there. States are looked at in memory: nothing runs.
 */
public final class FileJudge implements Observer<ProgramSubject<IntactFiles>, ProgramViolation> {

    /** A file that is wrong at some stage. */
    private record Offence(Verdict verdict, String path, FileVersion actual) {}

    private final Promise promise;

    public FileJudge(Promise promise) {
        this.promise = promise;
    }

    @Override
    public Evidence<ProgramViolation> observeAfresh(Probe<ProgramSubject<IntactFiles>> probe) {
        return observe(probe);
    }

    /** Of the state it keeps only a wrong file for each stage that has one. */
    @Override
    public Evidence<ProgramViolation> observe(Probe<ProgramSubject<IntactFiles>> probe) {
        ProgramSubject<IntactFiles> subject = probe.subject();
        IntactFiles intact = subject.baseline();
        Map<Integer, Offence> byStage = offences(subject, probe.image());
        List<Replacement> broken = intact.replacements().stream()
                .filter(each -> each.isBrokenIn(probe.image(), intact))
                .toList();
        return (first, last, followedUp) -> subject.judge(first, last, (point, stage) -> {
            Offence offence = byStage.get(stage.index());
            if (offence != null) {
                return new ProgramViolation.WrongFile(
                        offence.verdict, point, stage, offence.path, offence.actual, intact.versionsOf(offence.path));
            }
            return broken.stream()
                    .filter(each -> each.step() <= stage.begun() && each.oldSince() <= stage.oldestLegal(promise))
                    .findFirst()
                    .map(each -> new ProgramViolation.BothGone(
                            point,
                            stage,
                            each.step(),
                            each.removed(),
                            each.successors().get(0)))
                    .orElse(null);
        });
    }

    private Map<Integer, Offence> offences(ProgramSubject<IntactFiles> subject, DirectoryImage image) {
        IntactFiles intact = subject.baseline();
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
                if (verdict != null
                        && isWorse(verdict, byStage.get(index))
                        && !isTemporary(subject.transcript(), path, versions, stage)) {
                    byStage.put(index, new Offence(verdict, path, FileVersion.of(image, path)));
                }
            }
        }
        return byStage;
    }

    private static boolean isWorse(Verdict verdict, @Nullable Offence known) {
        return known == null || (known.verdict == Verdict.LOST && verdict == Verdict.CORRUPT);
    }

    private static boolean isTemporary(
            Transcript transcript, String path, List<FileVersion> versions, StepsSoFar stage) {
        int last = stage.begun();
        while (last >= 0 && !versions.get(last).exists()) {
            last--;
        }
        return last < 0 || (last < stage.finished() && transcript.hasMade(path, last + 2, stage.begun()));
    }
}
