package dev.powercut.engine.forge;

import static java.nio.file.StandardOpenOption.READ;

import dev.powercut.engine.api.DamageException;
import dev.powercut.engine.log.LockedFile;
import dev.powercut.engine.log.LogReader;
import dev.powercut.engine.log.TornTail;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a forge-store directory holds and what its next open will do, found without changing it.
 *
 * @param recovery the steps of the next open for writing
 * @param keysInLeftovers keys with a record in a file that the next open deletes
 */
public record Inspection(List<FileState> files, List<String> recovery, Set<String> keysInLeftovers) {
    private static final String COMPLETE = "complete";
    private static final String STRAY = "not part of the store";

    /** One file, and its state in a few words. */
    public record FileState(String name, long bytes, String state) {}

    public static Inspection of(Path dir) throws IOException {
        LockedFile lock = ForgeStore.lock(dir, true);
        try (lock) {
            try {
                Survey survey = new Survey(dir);
                return new Inspection(
                        files(dir, survey.leftovers, survey.strays),
                        Recovery.describe(survey),
                        keysIn(dir, survey.leftovers));
            } catch (DamageException damage) {
                List<FileState> files = files(dir, List.of(), List.of());
                if (!Files.exists(dir.resolve(damage.file()))) {
                    files.add(new FileState(damage.file(), 0, "missing"));
                }
                return new Inspection(files, List.of("refuse to open: " + damage.getMessage()), Set.of());
            }
        }
    }

    private static List<FileState> files(Path dir, List<String> leftovers, List<String> strays) throws IOException {
        List<String> names = Survey.names(dir);
        names.sort(Comparator.comparingInt(Inspection::number));
        List<FileState> files = new ArrayList<>();
        for (String name : names) {
            String state = leftovers.contains(name) ? "left over" : strays.contains(name) ? STRAY : state(dir, name);
            files.add(new FileState(name, dir.resolve(name).toFile().length(), state));
        }
        return files;
    }

    private static int number(String name) {
        FileName parsed = FileName.parse(name);
        return parsed == null ? 0 : parsed.number();
    }

    private static String state(Path dir, String name) throws IOException {
        FileName parsed = FileName.parse(name);
        try {
            if (name.equals(Superblock.NAME)) {
                Superblock.check(dir);
                return COMPLETE;
            } else if (parsed == null) {
                return name.equals(FileName.LOCK) ? COMPLETE : STRAY;
            } else if (parsed.temporary()) {
                return "left over";
            }
            return numberedState(dir, parsed);
        } catch (DamageException damage) {
            return "damaged at offset " + damage.offset() + ": " + damage.problem();
        }
    }

    private static String numberedState(Path dir, FileName name) throws IOException {
        Segment segment = new Segment(name.number(), FileName.Suffix.SEALED);
        if (name.suffix() == FileName.Suffix.LOG) {
            TornTail tail = FoundLog.read(dir, name.number()).tornTail();
            return tail == null ? COMPLETE : tail.describe();
        } else if (name.suffix() == FileName.Suffix.SEALED) {
            SealedReader.entries(dir, segment);
        } else if (Files.exists(dir.resolve(segment.name()))) {
            Hint.checked(dir, segment);
        } else {
            return "without its data file";
        }
        return COMPLETE;
    }

    private static Set<String> keysIn(Path dir, List<String> leftovers) throws IOException {
        Set<String> keys = new HashSet<>();
        for (String name : leftovers) {
            FileName parsed = FileName.parse(name);
            if (parsed != null && parsed.suffix() == FileName.Suffix.SEALED) {
                try (FileChannel channel = FileChannel.open(dir.resolve(name), READ)) {
                    LogReader reader = new LogReader(channel, name, parsed.number(), 0);
                    while (reader.next()) {
                        keys.add(reader.key());
                    }
                }
            }
        }
        return keys;
    }
}
