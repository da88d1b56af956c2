package dev.powercut.runner.gallery;

import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.image.FileTrees;
import dev.powercut.reports.powercut.PowercutJson;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.TimelineEntry;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Holds the gallery against the built jar: {@code GalleryRun COMMANDS PATTERN [OPTION...]}, as the script calls it. */
public final class GalleryRun {
    private static final int KILLS = 20;

    private GalleryRun() {}

    /** What is wrong with a verdict, if anything, and the verdict in a line. */
    public record Outcome(boolean right, String line, Run run) {}

    public static void main(String[] args) throws IOException {
        int right = 0;
        int all = 0;
        for (Gallery.Entry entry : Gallery.ENTRIES) {
            for (String command : Pattern.compile(args[1])
                            .matcher(entry.group() + " " + entry)
                            .find()
                    ? args[0].split(",", -1)
                    : new String[0]) {
                Path dir = Files.createTempDirectory("powercut-gallery-");
                Outcome outcome = run(entry, command, dir, List.of(args).subList(2, args.length));
                FileTrees.delete(dir);
                System.out.println(
                        (outcome.right() ? "right  " : "WRONG  ") + entry + ", " + command + ": " + outcome.line());
                right += outcome.right() ? 1 : 0;
                all++;
            }
        }
        System.out.println(right + " of " + all + " verdicts are right");
        System.exit(right == all && all > 0 ? 0 : 1);
    }

    public static Outcome run(Gallery.Entry entry, String command, Path dir, List<String> more) {
        List<String> engine = Run.words(
                "--engine",
                entry.engine().getName(),
                "--class-path",
                Project.testClasses(),
                "--dir",
                dir.resolve("out"));
        entry.settings().forEach((name, value) -> engine.addAll(List.of("--set", name + "=" + value)));
        if (command.equals("powercut")) {
            return ofPowercut(entry, Run.jar("torture", "powercut", engine, entry.options(), more, "--json", "-"));
        }
        List<String> options = entry.options().stream()
                .takeWhile(word -> !word.equals("--faults"))
                .toList();
        Run run;
        if (command.equals("kill")) {
            run = Run.jar("torture", "kill", engine, options, more.isEmpty() ? List.of("--rounds", KILLS) : more);
        } else {
            run = Run.jar("torture", "fill", engine, "--seed", 1, "--ops", 200);
            run = run.status() == 0 ? Run.jar("torture", "verify", engine) : run;
        }
        return new Outcome(
                (command.equals("kill") ? entry.kill() : entry.verify()).allows(run.status()), lastLine(run), run);
    }

    private static Outcome ofPowercut(Gallery.Entry entry, Run run) {
        if (run.status() > 1) {
            return new Outcome(entry.powercut().allows(run.status()), lastLine(run), run);
        }
        PowercutResult result = PowercutJson.read(run.out());
        boolean named = result.findings().isEmpty()
                || result.findings().stream()
                        .anyMatch(finding -> entry.broken()
                                .contains(
                                        Gallery.Broken.valueOf(finding.promise().name())));
        String line = result.findings().stream()
                .map(finding -> finding.promise().label() + " " + finding.cause() + " in "
                        + finding.timeline().stream()
                                .filter(each -> each.kind() == TimelineEntry.Role.OPERATION)
                                .count()
                        + (finding.timeline().stream().anyMatch(each -> each.kind() == TimelineEntry.Role.GAP)
                                ? "+"
                                : "")
                        + " operations")
                .collect(joining("; "));
        return new Outcome(
                entry.powercut().allows(run.status()) && named,
                (line.isEmpty() ? "pass" : line) + " (" + result.cost().totalMs() + " ms)",
                run);
    }

    private static String lastLine(Run run) {
        return (run.status() > 1 ? run.err() : run.out()).lines().reduce("", (first, second) -> second);
    }
}
