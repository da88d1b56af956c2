package dev.powercut.runner.crash;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.files.SavedCrash;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.PowercutJson;
import dev.powercut.reports.powercut.PowercutText;
import dev.powercut.runner.cli.ExitStatus;
import dev.powercut.runner.cli.Output;
import dev.powercut.runner.kernel.KernelCrash;
import dev.powercut.runner.process.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code --open} and {@code --confirm}: a kept finding is judged again, as it is or as a real kernel leaves it. */
final class Reopening {
    /** How many calls before the crash an intact state is looked for that passes. */
    private static final int MOST_CONTROLS = 8;

    private final Harness harness;
    private final Output output;

    Reopening(Harness harness, Output output) {
        this.harness = harness;
        this.output = output;
    }

    /** Returns the exit status. */
    int open(Path directory) throws IOException {
        Optional<String> broken = harness.brokenIn(KeptFinding.load(directory));
        output.print(List.of(PowercutText.reopened(harness.title(), directory.toString(), broken)));
        output.json(PowercutJson.reopened(directory.toString(), broken));
        return broken.isEmpty() ? ExitStatus.PASSED : ExitStatus.FAILED;
    }

    /** Tries the file systems that the finding names, or else the others too, until one confirms it. */
    int confirm(Path directory, CrashOptions options) throws IOException {
        KeptFinding kept = KeptFinding.load(directory);
        List<SavedCrash> crashes = kept.readCrashes();
        List<Profile> allowed =
                options.profiles().stream().filter(Profile::isReal).toList();
        refuseIf(allowed.isEmpty(), "--confirm takes a real file system, and posix is none");
        Optional<String> expected = harness.brokenIn(kept);
        requireControl(kept, crashes);
        if (expected.isPresent() && !expected.get().startsWith(kept.get("verdict"))) {
            throw new CannotRunException(Texts.plain(
                    directory + " was " + kept.get("verdict") + ", but now fails in another way: " + expected.get()));
        }
        List<Profile> named =
                allowed.stream().filter(kept.fileSystems()::contains).toList();
        List<String> misses = new ArrayList<>();
        for (Profile fileSystem : named.isEmpty() ? allowed : named) {
            Path left = emptyPlace();
            KernelCrash.Outcome first = steer(crashes.get(0), fileSystem, left);
            if (crashes.size() > 1 && !(first instanceof KernelCrash.Reached)) {
                misses.add(fileSystem + ", in the first power loss: " + reasonOf(first));
                continue;
            }
            KernelCrash.Outcome outcome = crashes.size() > 1 ? steer(crashes.get(1), fileSystem, emptyPlace()) : first;
            Optional<String> broken =
                    outcome instanceof KernelCrash.NotTried ? Optional.empty() : harness.brokenIn(kept.withData(left));
            boolean same = outcome instanceof KernelCrash.Reached;
            // In another state, another mistake may show.
            if (same || (broken.isPresent() && broken.equals(expected))) {
                boolean split = first.splitAWrite() || outcome.splitAWrite();
                output.print(List.of(PowercutText.confirmed(harness.title(), fileSystem, same, split, broken)));
                output.json(PowercutJson.confirmed(directory.toString(), fileSystem, same, split, broken));
                return broken.isEmpty() ? ExitStatus.PASSED : ExitStatus.FAILED;
            }
            misses.add(fileSystem + ": " + reasonOf(outcome)
                    + (broken.isPresent() ? ", and that state fails in another way" : ""));
        }
        throw new CannotRunException(
                Texts.plain("the kernel cannot be steered to " + directory + " (" + String.join("; ", misses) + ")"));
    }

    /** A misspelt command or setting fails on any state. So one must pass in which the same is owed, and nothing is lost. */
    private void requireControl(KeptFinding kept, List<SavedCrash> crashes) throws IOException {
        SavedCrash saved = crashes.get(crashes.size() - 1);
        List<FileCall> calls = saved.model().calls();
        int end = saved.crash().point();
        if (saved.crash().losses().isEmpty() && (end == 0 || calls.get(end - 1) instanceof FileCall.Mark)) {
            // What was acknowledged here had not been written, so no directory could be right.
            Path start = emptyPlace();
            crashes.get(0).model().start().writeTo(start);
            harness.requireSoundStart(kept, start);
            return;
        }
        Optional<String> firstBroken = Optional.empty();
        for (int point = end; point >= Math.max(0, end - MOST_CONTROLS); point--) {
            Path intact = emptyPlace();
            saved.model().intactAt(point).writeTo(intact);
            Optional<String> broken = harness.brokenIn(kept.withData(intact));
            if (broken.isEmpty()) {
                return;
            }
            firstBroken = firstBroken.or(() -> broken);
        }
        throw new CannotRunException(Texts.plain(harness.title()
                + " fails on an intact copy too, so there is no verdict: " + firstBroken.orElseThrow()));
    }

    private Path emptyPlace() {
        Path place = harness.workplace().states().resolve("left");
        Workspace.discard(place);
        return place;
    }

    private KernelCrash.Outcome steer(SavedCrash saved, Profile fileSystem, Path left) throws IOException {
        return KernelCrash.steer(
                saved.model(),
                saved.crash(),
                fileSystem,
                harness.workplace().states().root(),
                left);
    }

    private static String reasonOf(KernelCrash.Outcome outcome) {
        return outcome instanceof KernelCrash.Missed missed
                ? missed.difference()
                : outcome instanceof KernelCrash.NotTried refused ? refused.reason() : "";
    }
}
