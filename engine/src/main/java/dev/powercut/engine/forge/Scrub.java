package dev.powercut.engine.forge;

import dev.powercut.engine.api.DamageException;
import dev.powercut.engine.api.Scrubbable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Checks every byte of the superblock, the sealed files and their hints. */
final class Scrub {
    private Scrub() {}

    static List<DamageException> of(Path dir, BitSet sealed) throws IOException {
        List<DamageException> found = new ArrayList<>();
        try {
            Superblock.check(dir);
        } catch (DamageException damage) {
            found.add(damage);
        }
        for (int number = sealed.nextSetBit(0); number >= 0; number = sealed.nextSetBit(number + 1)) {
            Segment segment = new Segment(number, FileName.Suffix.SEALED);
            found.addAll(SealedReader.scrub(dir, segment));
            try {
                Hint.checked(dir, segment);
            } catch (DamageException damage) {
                found.add(damage);
            } catch (NoSuchFileException notWrittenYet) {
                // A crash can come between a seal and its hint. The survey has remarked on it.
            }
        }
        return found;
    }

    /** Returns what the open saw that is worth telling and is not damage. */
    static List<Scrubbable.Remark> remarks(Survey survey) {
        List<Scrubbable.Remark> remarks = new ArrayList<>();
        FoundLog log = survey.log;
        if (log != null && log.tornTail() != null) {
            String text = log.tornTail().describe() + "; recovery cuts it off";
            remarks.add(new Scrubbable.Remark(log.segment().name(), text));
        }
        for (String name : survey.leftovers) {
            remarks.add(new Scrubbable.Remark(name, "left over; recovery deletes it"));
        }
        for (Segment segment : survey.hintsToRebuild.keySet()) {
            String text = "missing or unusable; recovery rebuilds it";
            remarks.add(new Scrubbable.Remark(segment.hintName(), text));
        }
        for (String name : survey.strays) {
            remarks.add(new Scrubbable.Remark(name, "not a file of this store; it is left alone"));
        }
        return remarks;
    }
}
