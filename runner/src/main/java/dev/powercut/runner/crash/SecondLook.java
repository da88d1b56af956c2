package dev.powercut.runner.crash;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.files.SavedCrash;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.PowercutJson;
import dev.powercut.reports.powercut.PowercutText;
import dev.powercut.runner.cli.ExitStatus;
import dev.powercut.runner.cli.Output;
import dev.powercut.runner.kernel.KernelCrash;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code --open} and {@code --confirm}: a kept finding is judged again, as it is or as a real kernel leaves it. */
public final class SecondLook {
    /** A subject's judge. It must leave the finding's data as it is. */
    public interface KeptJudge {
        /** The promise that is broken there, if any is. */
        Optional<String> brokenIn(KeptFinding kept) throws IOException;
    }

    private final String subject;
    private final KeptJudge judge;
    private final Output output;

    SecondLook(String subject, KeptJudge judge, Output output) {
        this.subject = subject;
        this.judge = judge;
        this.output = output;
    }

    /** Returns the exit status. */
    int open(Path directory) throws IOException {
        Optional<String> broken = judge.brokenIn(KeptFinding.load(directory));
        output.print(List.of(PowercutText.reopened(subject, directory.toString(), broken)));
        output.json(PowercutJson.reopened(directory.toString(), broken));
        return broken.isEmpty() ? ExitStatus.PASSED : ExitStatus.FAILED;
    }

    /** Tries the file systems that the finding names, or else the others too, until one confirms it. */
    int confirm(Path directory, CrashOptions options) throws IOException {
        KeptFinding kept = KeptFinding.load(directory);
        SavedCrash saved = kept.readCrash();
        List<Profile> allowed =
                options.profiles().stream().filter(Profile::isReal).toList();
        refuseIf(allowed.isEmpty(), "--confirm takes a real file system, and posix is none");
        List<Profile> named =
                allowed.stream().filter(kept.fileSystems()::contains).toList();
        List<String> misses = new ArrayList<>();
        for (Profile fileSystem : named.isEmpty() ? allowed : named) {
            try (Workplace workplace = new Workplace(options)) {
                Path left = workplace.states().resolve("left");
                KernelCrash.Outcome outcome = KernelCrash.steer(
                        saved.model(),
                        saved.crash(),
                        fileSystem,
                        workplace.states().root(),
                        left);
                Optional<String> broken = outcome instanceof KernelCrash.NotTried
                        ? Optional.empty()
                        : judge.brokenIn(kept.withData(left));
                if (broken.isPresent() || outcome instanceof KernelCrash.Reached) {
                    boolean same = outcome instanceof KernelCrash.Reached;
                    output.print(
                            List.of(PowercutText.confirmed(subject, fileSystem, same, outcome.splitAWrite(), broken)));
                    output.json(PowercutJson.confirmed(
                            directory.toString(), fileSystem, same, outcome.splitAWrite(), broken));
                    return broken.isEmpty() ? ExitStatus.PASSED : ExitStatus.FAILED;
                }
                misses.add(fileSystem + ": "
                        + (outcome instanceof KernelCrash.Missed missed
                                ? missed.difference()
                                : ((KernelCrash.NotTried) outcome).reason()));
            }
        }
        throw new CannotRunException(
                Texts.plain("the kernel cannot be steered to " + directory + " (" + String.join("; ", misses) + ")"));
    }
}
