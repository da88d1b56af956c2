package dev.powercut.runner.crash;

import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.UserText;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.files.SavedCrash;
import dev.powercut.reports.Secrets;
import dev.powercut.reports.powercut.KeptTexts;
import dev.powercut.runner.cli.Privacy;
import dev.powercut.runner.record.ScratchGlobs;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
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

    private KeptFinding(Path directory) {
        this(directory, new Properties(), directory.resolve("data"));
    }

    /** Adds what only the subject knows. */
    public interface Keeper<O> {
        /** Writes {@link #data}, and sets properties or writes further files. */
        void keep(FailingCrash<O> failing, KeptFinding kept) throws IOException;

        /** The words that follow the command's name in a call that opens that directory again. */
        List<String> reopening(String directory);
    }

    /** Takes the first free {@code finding-N}, so that nothing is ever overwritten. */
    static KeptFinding create(Path parent) throws IOException {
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
    void finish(KeptTexts texts) throws IOException {
        Files.write(directory.resolve("README.md"), texts.readme());
        Files.write(directory.resolve("recording.txt"), texts.recording());
        properties.setProperty("format", Integer.toString(FORMAT));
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
    KeptFinding withData(Path other) {
        return new KeptFinding(directory, properties, other);
    }

    /** Stores the calls up to the crash, with their bytes, for a real file system to make again. */
    void writeCrash(Cause<?> cause, List<String> scratch) throws IOException {
        Crash crash = cause.example().crash();
        new SavedCrash(cause.example().recording().model().prefix(crash.point()), crash)
                .write(directory.resolve(CALLS), directory.resolve("start"));
        properties.setProperty(
                "file-systems",
                cause.fileSystems().stream().map(Profile::toString).collect(joining(",")));
        properties.setProperty("scratch", String.join("\n", scratch));
    }

    SavedCrash readCrash() throws IOException {
        if (!Files.exists(directory.resolve(CALLS))) {
            throw new CannotRunException(
                    directory + " has no calls to make again: it took no power loss, or is from an earlier release");
        }
        ScratchGlobs scratch = new ScratchGlobs();
        get("scratch").lines().forEach(scratch::add);
        return SavedCrash.read(directory.resolve(CALLS), scratch);
    }

    List<Profile> fileSystems() {
        return get("file-systems").isEmpty() ? List.of() : CrashOptions.profiles(List.of(get("file-systems")));
    }

    public CannotRunException damaged(Exception cause) {
        return new CannotRunException("the kept finding " + directory + " is damaged: " + cause.getMessage(), cause);
    }
}
