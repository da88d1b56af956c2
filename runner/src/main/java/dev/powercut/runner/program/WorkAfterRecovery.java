package dev.powercut.runner.program;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.IntactOutputs;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.Transcript;
import dev.powercut.reports.powercut.Scope;
import dev.powercut.reports.program.ProgramText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the work that follows a recovery, for each output that {@code --observe} may rightly give, and learns from the
 * intact copies what must come of it. Work that does not come out alike on all the copies with that output is left out.
 */
final class WorkAfterRecovery {
    /** Where no step is left to run, the observer must at least find what it found before. */
    private static final String NOTHING = "true";

    private final Program program;
    private final CommandObserver observer;
    private final Scope scope;
    private final Map<String, IntactOutputs.Work> byDigest = new ConcurrentHashMap<>();
    private final Map<String, List<DirectoryImage>> copies = new LinkedHashMap<>();
    private final Set<String> leftOut = new LinkedHashSet<>();

    WorkAfterRecovery(Program program, CommandObserver observer, Scope scope) {
        this.program = program;
        this.observer = observer;
        this.scope = scope;
    }

    /** Work that proves unrepeatable later is taken out of the map that it returns. */
    Map<String, IntactOutputs.Work> find(Transcript clean, List<CommandResult> results) throws IOException {
        Map<String, String> commands = new HashMap<>();
        for (int step = 0; step < results.size(); step++) {
            String digest = results.get(step).digest();
            copies.computeIfAbsent(digest, unused -> new ArrayList<>()).add(clean.intactAfter(step));
            if (step < program.steps().size()) {
                commands.put(digest, program.steps().get(step));
            }
        }
        for (String digest : copies.keySet()) {
            String wanted = Objects.requireNonNullElse(program.then(), commands.getOrDefault(digest, NOTHING));
            for (String command : new LinkedHashSet<>(List.of(wanted, NOTHING))) {
                CommandResult expected =
                        observer.outcomeOf(command, copiesWith(digest).get(0));
                if (expected != null && comesOutAs(new IntactOutputs.Work(command, expected), digest)) {
                    byDigest.put(digest, new IntactOutputs.Work(command, expected));
                    break;
                } else if (command.equals(wanted)) {
                    leftOut.add(command);
                }
            }
        }
        return byDigest;
    }

    private List<DirectoryImage> copiesWith(String digest) {
        return requireNonNull(copies.get(digest));
    }

    private boolean comesOutAs(IntactOutputs.Work work, String digest) throws IOException {
        for (DirectoryImage copy : copiesWith(digest)) {
            CommandResult outcome = observer.outcomeOf(work.command(), copy);
            if (outcome == null || !outcome.printsAs(work.expected())) {
                return false;
            }
        }
        return true;
    }

    /** The control, before work is blamed: one that stores the time comes out alike for a second, or for a day. */
    boolean isStillRepeatable(CommandResult first) throws IOException {
        IntactOutputs.Work work = byDigest.get(first.digest());
        if (work != null && !comesOutAs(work, first.digest())) {
            byDigest.remove(first.digest());
            leftOut.add(work.command());
        }
        return byDigest.containsKey(first.digest());
    }

    /** Whether the observer prints the same when it runs again. One that uses up what it reads cannot be cut fairly. */
    boolean canObserveTwice() throws IOException {
        for (String digest : copies.keySet()) {
            CommandResult again = observer.outcomeOf(NOTHING, copiesWith(digest).get(0));
            if (again == null || !again.digest().equals(digest)) {
                return false;
            }
        }
        return true;
    }

    /** The command for a state with that output, unless the observer would not see what it does. */
    @Nullable
    String changingWorkAfter(CommandResult first) {
        IntactOutputs.Work work = byDigest.get(first.digest());
        return work == null || work.expected().printsAs(first) ? null : work.command();
    }

    void describeScope() {
        if (byDigest.values().stream().anyMatch(work -> !work.command().equals(NOTHING))) {
            scope.tested()
                    .add("that " + (program.then() == null ? "the next step" : "--then")
                            + " works after a recovery as on an intact copy");
        }
        leftOut.forEach(
                command -> scope.untested()
                        .add(
                                (command.equals(NOTHING)
                                                ? "a second run of --observe"
                                                : "`" + ProgramText.brief(command) + "`")
                                        + " after a recovery, since it fails or gives varying results on intact copies (--then names other work)"));
    }
}
