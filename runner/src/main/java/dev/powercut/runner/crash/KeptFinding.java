package dev.powercut.runner.crash;

import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.UserText;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.files.SavedCrash;
import dev.powercut.oracle.image.PathGlobs;
import dev.powercut.reports.Secrets;
import dev.powercut.reports.powercut.KeptTexts;
import dev.powercut.runner.cli.Privacy;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * A finding on the disk: {@code data}, the directory as the power loss left it; {@code README.md} and {@code
 * recording.txt} for people; and {@code finding.properties}, with whatever else its subject needs to judge it again.
 */
public record KeptFinding(Path directory, Properties properties, Path data) {
    public static final int FORMAT = 2;

    private static final String PROPERTIES = "finding.properties";

    private static final String CALLS = "calls.bin";
    private static final String FIRST_CALLS = "first-calls.bin";

    private KeptFinding(Path directory) {
        this(directory, new Properties(), directory.resolve("data"));
    }

    /** Takes the first free {@code finding-N}, so that nothing is ever overwritten. */
    public static KeptFinding create(Path parent) throws IOException {
        Files.createDirectories(parent);
        for (int number = 1; ; number++) {
            try {
                Path directory = Files.createDirectory(parent.resolve("finding-" + number));
                Privacy.protect(directory);
                return new KeptFinding(directory);
            } catch (FileAlreadyExistsException ignored) {
                // An earlier run's.
            }
        }
    }

    /** The properties come last, so that a finding that has them is whole. */
    public void finish(KeptTexts texts) throws IOException {
        Files.write(directory.resolve("README.md"), texts.readme());
        Files.write(directory.resolve("recording.txt"), texts.recording());
        properties.setProperty("format", Integer.toString(FORMAT));
        properties.setProperty("verdict", texts.finding().verdict().label());
        properties.setProperty("cause", texts.finding().cause());
        properties.replaceAll((name, value) -> Secrets.mask(value.toString()));
        try (Writer out = Files.newBufferedWriter(directory.resolve(PROPERTIES))) {
            properties.store(out, "What was owed when the power failed");
        }
    }

    public static KeptFinding load(Path directory) throws IOException {
        KeptFinding kept = new KeptFinding(directory);
        try {
            kept.properties.load(
                    new StringReader(UserText.withoutByteOrderMark(Files.readString(directory.resolve(PROPERTIES)))));
        } catch (NoSuchFileException e) {
            throw new CannotRunException(directory + " is not a kept finding: it has no " + PROPERTIES, e);
        } catch (IllegalArgumentException e) {
            throw kept.damaged(e);
        }
        if (!kept.get("format").matches("[1-" + FORMAT + "]")) {
            throw new CannotRunException(
                    directory.resolve(PROPERTIES) + " is damaged, or was written by a later release");
        }
        return kept;
    }

    /** Empty if it is missing. */
    public String get(String name) {
        return properties.getProperty(name, "").strip();
    }

    /** What was owed here, held against another directory. */
    public KeptFinding withData(Path other) {
        return new KeptFinding(directory, properties, other);
    }

    /** Stores the calls up to the crash, with their bytes, for a real file system to make again. */
    void writeCrash(Cause<?, ?> cause, List<String> scratch) throws IOException {
        Crash crash = cause.example().crash();
        new SavedCrash(cause.example().recording().model().prefix(crash.point()), crash)
                .write(directory.resolve(CALLS), directory.resolve("start"));
        Recording.Earlier earlier = cause.example().recording().earlier();
        if (earlier != null) {
            new SavedCrash(earlier.recording().model().prefix(earlier.crash().point()), earlier.crash())
                    .write(directory.resolve(FIRST_CALLS), directory.resolve("first-start"));
        }
        properties.setProperty(
                "file-systems",
                cause.fileSystems().stream().map(Profile::toString).collect(joining(",")));
        properties.setProperty("scratch", String.join("\n", scratch));
    }

    /** Its one or two power losses, in their order. */
    List<SavedCrash> readCrashes() throws IOException {
        boolean two = Files.readAllLines(directory.resolve("recording.txt")).stream()
                        .filter(line -> line.endsWith("--  the power fails"))
                        .count()
                > 1;
        PathGlobs scratch = new PathGlobs("--scratch", List.of());
        get("scratch").lines().forEach(scratch::add);
        List<SavedCrash> crashes = new ArrayList<>();
        for (String name : two ? List.of(FIRST_CALLS, CALLS) : List.of(CALLS)) {
            if (!Files.exists(directory.resolve(name))) {
                throw new CannotRunException(
                        directory + " lacks calls to make again: it took no power loss, or is from an earlier release");
            }
            crashes.add(SavedCrash.read(directory.resolve(name), scratch));
        }
        return crashes;
    }

    List<Profile> fileSystems() {
        return get("file-systems").isEmpty() ? List.of() : CrashOptions.profiles(List.of(get("file-systems")));
    }

    public CannotRunException damaged(Exception cause) {
        return new CannotRunException("the kept finding " + directory + " is damaged: " + cause.getMessage(), cause);
    }
}
