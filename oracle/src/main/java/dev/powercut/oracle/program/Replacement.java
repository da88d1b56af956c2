package dev.powercut.oracle.program;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A file that a step removes, and the files that take its place: those to which the step gives the same bytes or, if
 * there is none, all that it makes, as {@code gzip} does.
 *
 * @param oldSince the first step from which on the removed file has been there
 */
record Replacement(int step, int oldSince, String removed, List<String> successors) {
    /** {@code files} has the versions of each file that ever changes. */
    static List<Replacement> in(int step, Map<String, List<FileVersion>> files) {
        List<String> made = new ArrayList<>();
        Map<Long, List<String>> byContent = new HashMap<>();
        files.forEach((path, versions) -> {
            FileVersion after = versions.get(step);
            if (after.type() == FileType.FILE && !after.hasContentOf(versions.get(step - 1))) {
                byContent
                        .computeIfAbsent(after.contentHash(), unused -> new ArrayList<>())
                        .add(path);
                if (!versions.get(step - 1).exists()) {
                    made.add(path);
                }
            }
        });
        List<Replacement> replacements = new ArrayList<>();
        files.forEach((path, versions) -> {
            FileVersion before = versions.get(step - 1);
            List<String> successors = byContent.getOrDefault(before.contentHash(), made);
            if (before.type() == FileType.FILE
                    && before.size() > 0
                    && !versions.get(step).exists()
                    && !successors.isEmpty()) {
                int oldSince = versions.subList(0, step).lastIndexOf(FileVersion.ABSENT) + 1;
                replacements.add(new Replacement(step, oldSince, path, successors));
            }
        });
        return replacements;
    }

    /** Whether the file is gone, and none of its successors is as this step or a later one leaves it. */
    boolean isBrokenIn(DirectoryImage image, IntactFiles intact) {
        return image.find(removed).isEmpty()
                && successors.stream()
                        .noneMatch(path -> intact.versionsOf(path).stream()
                                .skip(step)
                                .anyMatch(version -> version.is(image.find(path).orElse(null))));
    }
}
