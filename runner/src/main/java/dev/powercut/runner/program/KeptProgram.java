package dev.powercut.runner.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.crash.Probe;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileType;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.program.CheckSubject;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Digests;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.ProgramViolation;
import dev.powercut.oracle.program.Transcript;
import dev.powercut.runner.crash.KeptFinding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * A program's part of a kept finding. {@code intact/N} has what was observed after step N: the output of {@code
 * --observe}, or a line that describes the wrong file. For {@code --check}, the file {@link #OUTPUT} has what the steps
 * had printed.
 *
 * @param clean the run of the steps that gave the intact copies
 * @param outputs of the command on those copies, if there is one
 */
record KeptProgram<O>(Program program, Path recordedAt, Transcript clean, List<CommandResult> outputs)
        implements KeptFinding.Keeper<O> {
    static final String OUTPUT = "output";

    static Path intactAfter(int step, KeptFinding kept) {
        return kept.directory().resolve("intact").resolve(Integer.toString(step));
    }

    /** One line that tells a file from any other, and that a later release will write alike. */
    static String describe(DirectoryImage image, String path) {
        Inode inode = image.find(path).orElse(null);
        if (inode == null) {
            return "absent\n";
        } else if (inode.type() == FileType.SYMLINK) {
            return "a link to " + inode.target() + "\n";
        }
        String content = inode.type() == FileType.DIRECTORY
                ? "a directory"
                : inode.size() + " bytes with the SHA-256 " + Digests.of(inode);
        return content + ", mode " + Integer.toOctalString(inode.mode())
                + (inode.xattrs().isEmpty() ? "" : ", " + inode.xattrs()) + "\n";
    }

    @Override
    public void keep(FailingCrash<O> failing, KeptFinding kept) throws IOException {
        ProgramViolation violation = (ProgramViolation) failing.violation();
        Probe<O> probe = failing.probe();
        probe.image().writeTo(kept.data());
        Properties properties = kept.properties();
        properties.setProperty("judged", program.judged().option());
        properties.setProperty("command", program.command());
        properties.setProperty("promise", program.promise().toString());
        properties.setProperty("finished", Integer.toString(violation.stage().finished()));
        properties.setProperty("begun", Integer.toString(violation.stage().begun()));
        properties.setProperty("recorded-at", recordedAt.toString());
        if (failing.subject() instanceof CheckSubject subject) {
            Files.write(kept.directory().resolve(OUTPUT), subject.transcript().output(probe.context()));
            return;
        }
        String path = violation instanceof ProgramViolation.WrongFile wrong ? wrong.path() : null;
        if (path != null) {
            properties.setProperty("file", path);
        }
        Files.createDirectory(intactAfter(0, kept).getParent());
        for (int step = 0; step <= violation.stage().begun(); step++) {
            Files.writeString(
                    intactAfter(step, kept),
                    path == null ? outputs.get(step).output() : describe(clean.intactAfter(step), path),
                    ISO_8859_1);
        }
    }

    @Override
    public List<String> reopening(String directory) {
        return Stream.concat(Stream.of("--open", directory), program.judgeWords().stream())
                .toList();
    }
}
