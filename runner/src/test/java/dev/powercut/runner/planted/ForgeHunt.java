package dev.powercut.runner.planted;

import dev.powercut.oracle.files.Profile;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutJson;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs a planted bug of forge-store through the command that its field {@code by} names. A finding of powercut must
 * have the id in {@code cause}, and be on ext4 if and only if {@code profile} says so. For the other commands, {@code
 * says} is a pattern that the output must match.
 */
public final class ForgeHunt {
    /**
     * What one seed came to.
     *
     * @param verdict of the finding that names the cause
     */
    public record Outcome(boolean namesTheCause, String verdict, String output) {}

    private static final int SEEDS = 3;

    private ForgeHunt() {}

    /** Prints the rows of the bugs that match. False if, for one of them, no seed names the cause. */
    static boolean printRows(Pattern pattern, Path scratch) throws IOException {
        List<PlantedBug> bugs = PlantedBug.of("forge").stream()
                .filter(bug -> pattern.matcher(bug.id()).find())
                .toList();
        boolean allNamed = true;
        for (PlantedBug bug : bugs) {
            allNamed &= printRow(bug, scratch);
        }
        return allNamed;
    }

    private static boolean printRow(PlantedBug bug, Path scratch) throws IOException {
        Path classes = bug.compileInto(Files.createTempDirectory(scratch, "classes"));
        List<Outcome> named = new ArrayList<>();
        long start = System.nanoTime();
        String millisToFirst = "-";
        for (int seed = 1; seed <= SEEDS; seed++) {
            Outcome outcome = run(bug, classes, seed, Files.createTempDirectory(scratch, "run"));
            if (outcome.namesTheCause()) {
                millisToFirst =
                        named.isEmpty() ? Long.toString((System.nanoTime() - start) / 1_000_000) : millisToFirst;
                named.add(outcome);
            }
        }
        System.out.printf(
                Locale.ROOT,
                "| %s (%s) | %s | %d/%d | %s | - | - |%n",
                bug,
                bug.field("by") + (bug.has("profile") ? ", " + bug.field("profile") : ""),
                named.isEmpty() ? "MISSED" : "`" + named.get(0).verdict() + "`",
                named.size(),
                SEEDS,
                millisToFirst);
        return !named.isEmpty();
    }

    /** {@code classes} is what {@link PlantedBug#compileInto} returned; {@code scratch} is an empty directory. */
    public static Outcome run(PlantedBug bug, Path classes, long seed, Path scratch) throws IOException {
        List<String> engine = Run.words("--engine", "forge", "--class-path", classes, "--dir", scratch);
        Run run = switch (bug.field("by")) {
            case "powercut" -> Run.jar("torture", "powercut", engine, "--seed", seed, "--json", "-");
            case "bitflip" -> Run.jar("torture", "bitflip", engine, "--seed", seed, "--ops", 300, "--flips", 50);
            default -> flipInTheActiveLog(engine, seed, scratch);
        };
        if (run.status() > 1) {
            throw new IllegalStateException(bug + " could not be judged: " + run);
        }
        if (bug.field("by").equals("powercut")) {
            return of(bug, PowercutJson.read(run.out()), run.err());
        }
        return new Outcome(run.status() == 1 && says(bug, run.out()), bug.field("check"), run.output());
    }

    public static Outcome of(PlantedBug bug, PowercutResult result, String output) {
        for (PowercutFinding finding : result.findings()) {
            if (List.of(finding.cause().split(",", -1)).contains(bug.field("cause"))
                    && finding.where().fileSystems().contains(Profile.EXT4)
                            == bug.field("profile").equals("ext4")) {
                return new Outcome(true, finding.verdict().label(), output);
            }
        }
        return new Outcome(false, "", output);
    }

    private static boolean says(PlantedBug bug, String text) {
        return Pattern.compile(bug.field("says"), Pattern.DOTALL).matcher(text).find();
    }

    /** A correct store reports the flip as damage. The bug shows as keys that are silently lost. */
    private static Run flipInTheActiveLog(List<String> engine, long seed, Path dir) throws IOException {
        Run.jar("torture", "fill", engine, "--seed", seed, "--ops", 4).expect(0);
        try (Stream<Path> files = Files.list(dir)) {
            Path log = files.map(Path::getFileName)
                    .filter(name -> name.toString().matches("data-.*\\.log"))
                    .findFirst()
                    .orElseThrow();
            Run.jar("torture", "corrupt", "--dir", dir, "--flip", log + ":100").expect(0);
        }
        Run verify = Run.jar("torture", "verify", engine);
        boolean reportedAsDamage = verify.status() == 1 && !verify.out().contains("lost");
        return reportedAsDamage ? new Run(verify.command(), 0, verify.out(), verify.err()) : verify;
    }
}
