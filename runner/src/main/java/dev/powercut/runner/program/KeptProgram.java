package dev.powercut.runner.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileType;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Digests;
import dev.powercut.oracle.program.IntactFiles;
import dev.powercut.oracle.program.IntactOutputs;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.ProgramSubject;
import dev.powercut.oracle.program.ProgramViolation;
import dev.powercut.oracle.program.StepsSoFar;
import dev.powercut.runner.crash.KeptFinding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.IntFunction;

/**
 * A program's part of a kept finding. {@code intact/N} has what was observed after step N: the output of {@code
 * --observe}, or a line that describes the wrong file. For {@code --check}, the file {@link #OUTPUT} has what the steps
 * had printed. {@code intact/then} has what was due after the work that followed the recovery, or of a file that
 * takes the place of another. {@code intact/N-early} has what step N had written when it was acknowledged, if that was
 * not all.
 */
record KeptProgram(Sessions sessions, Path recordedAt, KeptFinding kept) {
    static final String OUTPUT = "output";

    /** The property that says whether a method hung, or ended its JVM. */
    static final String FATAL = "fatal";

    static Path dueNext(KeptFinding kept) {
        return kept.directory().resolve("intact").resolve("then");
    }

    static Path early(int step, KeptFinding kept) {
        return kept.directory().resolve("intact").resolve(step + "-early");
    }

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

    /** Returns the options that judge it again. */
    List<String> keepFiles(FailingCrash<ProgramSubject<IntactFiles>, ProgramViolation> failing) throws IOException {
        IntactFiles intact = failing.subject().baseline();
        ProgramViolation violation = failing.violation();
        String path = violation instanceof ProgramViolation.WrongFile wrong
                ? wrong.path()
                : violation instanceof ProgramViolation.BothGone gone ? gone.removed() : "";
        kept.properties().setProperty("file", path);
        keep(failing.probe().image(), violation.stage(), step -> describe(intact.after(step), path));
        if (violation instanceof ProgramViolation.BothGone gone) {
            kept.properties().setProperty("successor", gone.successor());
            Files.writeString(dueNext(kept), describe(intact.after(gone.step()), gone.successor()), ISO_8859_1);
        }
        return List.of();
    }

    /** Returns the options that judge it again. */
    List<String> keepOutputs(FailingCrash<ProgramSubject<IntactOutputs>, ProgramViolation> failing) throws IOException {
        List<String> words = new ArrayList<>(sessions.options.observingWords());
        keep(
                failing.probe().image(),
                failing.violation().stage(),
                step -> failing.subject().baseline().afterStep().get(step).output());
        for (Map.Entry<Integer, CommandResult> each :
                failing.subject().baseline().early().entrySet()) {
            Files.writeString(early(each.getKey(), kept), each.getValue().output(), ISO_8859_1);
        }
        if (sessions.options.program().check() != null && failing.recording().earlier() == null) {
            Files.write(
                    kept.directory().resolve(OUTPUT),
                    failing.subject().transcript().outputBefore(failing.crash().point()));
        }
        CommandResult actual = failing.violation().result();
        if (sessions.options.program().form() == Program.Form.METHODS
                && actual != null
                && !actual.succeeded()
                && actual.end() != CommandResult.End.THREW) {
            kept.properties().setProperty(FATAL, "true");
        }
        if (failing.violation() instanceof ProgramViolation.WrongAfterWork wrong) {
            kept.properties().setProperty("then", wrong.done().work().command());
            Files.writeString(dueNext(kept), wrong.done().work().expected().output(), ISO_8859_1);
            words.addAll(List.of("--then", wrong.done().work().command()));
        }
        return words;
    }

    private void keep(DirectoryImage state, StepsSoFar stage, IntFunction<String> intact) throws IOException {
        state.writeTo(kept.data());
        Program program = sessions.options.program();
        Properties properties = kept.properties();
        properties.putAll(sessions.portVariables());
        properties.setProperty("form", program.form().name());
        properties.setProperty("judged", program.judged().option());
        properties.setProperty("command", program.command());
        properties.setProperty("promise", program.promise().toString());
        properties.setProperty("finished", Integer.toString(stage.finished()));
        properties.setProperty("begun", Integer.toString(stage.begun()));
        properties.setProperty("work", Integer.toString(stage.work()));
        properties.setProperty("recorded-at", recordedAt.toString());
        Files.createDirectory(intactAfter(0, kept).getParent());
        for (int step = 0; step <= stage.begun(); step++) {
            Files.writeString(intactAfter(step, kept), intact.apply(step), ISO_8859_1);
        }
    }
}
