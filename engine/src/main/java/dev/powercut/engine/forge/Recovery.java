package dev.powercut.engine.forge;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.powercut.engine.log.DurableFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Carries out a {@link Survey}. A crash after any step leaves what the next survey expects. */
final class Recovery {
    private Recovery() {}

    /** Returns the log to append to. Everything that the survey saw is durable by then. */
    static ActiveLog run(Path dir, Survey survey) throws IOException {
        FoundLog found = survey.log;
        if (found != null) {
            cutAndSync(dir, found);
        }
        // After a kill, GC's rename may be in the page cache alone. It must be durable before the files
        // that it replaced go, and a log's name must be before anything in that log is served.
        DurableFiles.syncDirectory(dir);
        for (String leftover : survey.leftovers) {
            Files.delete(dir.resolve(leftover));
        }
        if (!survey.hasSuperblock) {
            Superblock.write(dir, Superblock.FORMAT_VERSION);
            // Data files without a superblock are damage, so this name goes first.
            DurableFiles.syncDirectory(dir);
        }
        for (Map.Entry<Segment, List<Entry>> hint : survey.hintsToRebuild.entrySet()) {
            Hint.write(dir, hint.getKey(), hint.getValue());
        }
        if (found != null && found.awaitsRename()) {
            ActiveLog.finishSeal(dir, found.segment(), found.entries(), survey.index);
        } else if (found != null && found.fileList() != null) {
            return ActiveLog.resume(dir, found);
        }
        return ActiveLog.start(dir, survey.index);
    }

    private static void cutAndSync(Path dir, FoundLog found) throws IOException {
        try (FileChannel channel = FileChannel.open(dir.resolve(found.segment().name()), READ, WRITE)) {
            channel.truncate(found.end());
            // The last record may be in the page cache alone, and a read is about to return it.
            DurableFiles.rewrite(channel, found.lastOffset(), found.end());
            channel.force(false);
        }
    }

    /** Returns what {@link #run} would do, in its order. */
    static List<String> describe(Survey survey) {
        List<String> steps = new ArrayList<>();
        FoundLog found = survey.log;
        if (found != null && found.tornTail() != null) {
            steps.add("cut " + found.segment().name() + ": " + found.tornTail().describe());
        }
        steps.add("fsync " + (found == null ? "" : found.segment().name() + " and ") + "the directory");
        for (String leftover : survey.leftovers) {
            steps.add("delete " + leftover);
        }
        if (!survey.hasSuperblock) {
            steps.add("write the superblock");
        }
        for (Segment segment : survey.hintsToRebuild.keySet()) {
            steps.add("rebuild " + segment.hintName() + " from " + segment.name());
        }
        int next = survey.index.nextNumber();
        if (found != null && found.awaitsRename()) {
            steps.add("finish sealing " + found.segment().name() + ": rename it and write its hint");
            next = found.segment().number + 1;
        } else if (found != null && found.fileList() != null) {
            steps.add("append to " + found.segment().name() + " from offset " + found.end());
            return steps;
        }
        steps.add("start " + FileName.Suffix.LOG.of(next));
        return steps;
    }
}
