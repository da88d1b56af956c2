package dev.powercut.reports.program;

import static dev.powercut.oracle.image.RawNames.quote;
import static dev.powercut.reports.Texts.count;
import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileType;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.program.FileVersion;
import dev.powercut.oracle.program.ProgramViolation;
import dev.powercut.oracle.program.StepsSoFar;
import dev.powercut.oracle.program.Transcript;
import java.util.Arrays;
import java.util.List;

/** A wrong file, in words. */
final class FileText {
    private static final int CHUNK = 1 << 16;

    private FileText() {}

    static String summary(ProgramViolation.WrongFile wrong) {
        StepsSoFar stage = wrong.stage();
        FileVersion actual = wrong.actual();
        List<FileVersion> legal = wrong.intact().subList(stage.finished(), stage.begun() + 1).stream()
                .distinct()
                .toList();
        String name = quote(wrong.path());
        for (FileVersion version : legal) {
            if (version.hasContentOf(actual)) {
                return version.mode() != actual.mode()
                        ? String.format("%s should have mode %o, but has %o", name, version.mode(), actual.mode())
                        : name + " should have " + attributes(version) + ", but has " + attributes(actual);
            }
        }
        List<String> expected =
                legal.stream().map(FileText::describe).distinct().toList();
        String found = expected.contains(describe(actual))
                ? describe(actual).replace(" bytes", " other bytes")
                : describe(actual);
        return name + " should be " + (expected.size() < legal.size() ? "one of its two versions of " : "")
                + String.join(" or ", expected) + " " + ProgramText.when(stage) + ", but is "
                + found
                + (wrong.verdict() == Verdict.LOST
                        ? ", as "
                                + ProgramText.after(wrong.intact()
                                        .subList(0, stage.finished())
                                        .lastIndexOf(actual))
                        : "");
    }

    private static String attributes(FileVersion version) {
        return version.xattrs().isEmpty()
                ? "no extended attributes"
                : version.xattrs().entrySet().stream()
                        .map(each -> RawNames.text(each.getKey()) + "=" + literal(each.getValue()))
                        .collect(joining(" "));
    }

    private static String describe(FileVersion version) {
        if (version.type() != FileType.FILE) {
            return !version.exists()
                    ? "absent"
                    : version.type() == FileType.DIRECTORY ? "a directory" : "a link to " + quote(version.text());
        } else if (version.text().matches("\\x00+")) {
            return count(version.size(), "zero byte");
        } else if (version.text().matches("[ -~\\n\\t]+")) {
            return literal(version.text());
        }
        return version.size() == 0 ? "empty" : count(version.size(), "byte");
    }

    private static String literal(String raw) {
        return quote(raw).replace("\\x0a", "\\n").replace("\\x09", "\\t");
    }

    /** Where a long file departs from the nearest of its intact versions, which the summary cannot show. */
    static List<String> difference(ProgramViolation.WrongFile wrong, DirectoryImage state, Transcript transcript) {
        Inode actual = state.find(wrong.path()).orElse(null);
        if (actual == null || actual.size() <= FileVersion.SHORT_FILE || wrong.verdict() != Verdict.CORRUPT) {
            return List.of();
        }
        long longest = -1;
        String line = "";
        for (int step = wrong.stage().finished();
                step <= Math.min(wrong.stage().begun(), transcript.finished());
                step++) {
            Inode intact = transcript.intactAfter(step).find(wrong.path()).orElse(null);
            long same = intact == null
                            || !wrong.intact()
                                    .get(step)
                                    .equals(FileVersion.of(transcript.intactAfter(step), wrong.path()))
                    ? -1
                    : commonPrefix(actual, intact);
            if (intact != null && same > longest) {
                longest = same;
                line = same == actual.size() && same == intact.size()
                        ? ""
                        : quote(wrong.path())
                                + (same == actual.size()
                                        ? " is only the start of what it is "
                                        : " differs at byte " + same + " from what it is ")
                                + ProgramText.after(step);
            }
        }
        return line.isEmpty() ? List.of() : List.of(line);
    }

    private static long commonPrefix(Inode one, Inode other) {
        long end = Math.min(one.size(), other.size());
        for (long at = 0; at < end; at += CHUNK) {
            int length = (int) Math.min(CHUNK, end - at);
            int mismatch = Arrays.mismatch(one.read(at, length), other.read(at, length));
            if (mismatch >= 0) {
                return at + mismatch;
            }
        }
        return end;
    }
}
