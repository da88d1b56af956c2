package dev.powercut.oracle.program;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.image.DirectoryImage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each file as it was after each step, from step 0. */
public final class IntactFiles {
    private final DirectoryImage start;
    private final int steps;
    private final boolean touchesTheStart;

    /** The files that are not the same after every step. */
    private final Map<String, List<FileVersion>> changing = new TreeMap<>();

    private final List<Replacement> replacements = new ArrayList<>();
    private final Transcript transcript;

    public IntactFiles(Transcript transcript) {
        this.transcript = transcript;
        steps = transcript.finished();
        List<DirectoryImage> images = IntStream.rangeClosed(0, steps)
                .mapToObj(transcript::intactAfter)
                .toList();
        start = images.get(0);
        FileSystemModel model = transcript.model();
        touchesTheStart = model.calls().stream()
                .anyMatch(call -> call instanceof FileCall.Change change
                        && (model.startsWith(change.node())
                                || start.find(change.path()).isPresent()));
        for (int step = 1; step <= steps; step++) {
            for (String path : images.get(step).changedPaths(images.get(step - 1))) {
                changing.computeIfAbsent(
                        path,
                        unused -> images.stream()
                                .map(image -> FileVersion.of(image, path))
                                .toList());
            }
        }
        for (int step = 1; step <= steps; step++) {
            replacements.addAll(Replacement.in(step, changing));
        }
    }

    List<Replacement> replacements() {
        return replacements;
    }

    public DirectoryImage after(int step) {
        return transcript.intactAfter(step);
    }

    int steps() {
        return steps;
    }

    /** Whether every file is the same after every step. */
    public boolean areConstant() {
        return changing.isEmpty();
    }

    /** Whether the steps touched nothing but temporary files. */
    public boolean areUntouched() {
        return areConstant() && !touchesTheStart;
    }

    /** Names that exist after no step do not count. */
    public boolean isAsAfter(int step, DirectoryImage image) {
        return pathsInQuestion(image).stream()
                .filter(path -> versionsOf(path).stream().anyMatch(FileVersion::exists))
                .allMatch(path -> versionsOf(path).get(step).is(image.find(path).orElse(null)));
    }

    /** A file that another run of the same steps left otherwise. */
    public Optional<String> differenceFrom(IntactFiles other) {
        return Stream.concat(changing.keySet().stream(), other.changing.keySet().stream())
                .filter(path -> !versionsOf(path).equals(other.versionsOf(path)))
                .findFirst();
    }

    /** The paths that may be wrong in that image. All others are as they always were. */
    Set<String> pathsInQuestion(DirectoryImage image) {
        Set<String> paths = new LinkedHashSet<>(changing.keySet());
        paths.addAll(image.changedPaths(start));
        return paths;
    }

    List<FileVersion> versionsOf(String path) {
        List<FileVersion> versions = changing.get(path);
        return versions != null ? versions : Collections.nCopies(steps + 1, FileVersion.of(start, path));
    }
}
