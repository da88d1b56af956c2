package dev.powercut.runner.program;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.IntactOutputs;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.Transcript;
import dev.powercut.reports.powercut.Scope;
import dev.powercut.reports.program.ProgramText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the work that follows a recovery, for each output that {@code --observe} may rightly give, and learns from the
 * intact copies what must come of it. Work that does not come out alike on all the copies with that output is left out.
 */
final class WorkAfterRecovery {
    /** Where no step is left to run, the observer must at least find what it found before. */
    private static final String NOTHING = Program.NO_WORK;

    /** Each costs some runs on intact copies. Of a program with more, work follows only so many. */
    private static final int MOST_OUTPUTS = 24;

    private final Program program;
    private final CommandObserver observer;
    private final Scope scope;
    private final Map<String, IntactOutputs.Work> byDigest = new ConcurrentHashMap<>();
    private final Map<String, List<DirectoryImage>> copies = new LinkedHashMap<>();
    private final Set<String> leftOut = new LinkedHashSet<>();
    private boolean canObserveTwice;

    WorkAfterRecovery(Program program, CommandObserver observer, Scope scope) {
        this.program = program;
        this.observer = observer;
        this.scope = scope;
    }

    /** Work that proves unrepeatable later is taken out of the map that it returns. */
    Map<String, IntactOutputs.Work> find(Transcript clean, List<CommandResult> results) {
        Map<String, String> wanted = new HashMap<>();
        List<String> digests =
                results.stream().map(CommandResult::digest).distinct().toList();
        int stride = (digests.size() + MOST_OUTPUTS - 1) / MOST_OUTPUTS;
        for (int step = 0; step < results.size(); step++) {
            String digest = results.get(step).digest();
            if (digests.indexOf(digest) % stride == 0) {
                copies.computeIfAbsent(digest, unused -> new ArrayList<>()).add(clean.intactAfter(step));
                if (step < clean.finished()) {
                    wanted.put(digest, clean.commandOf(step + 1));
                }
            }
        }
        List<Candidate> candidates = new ArrayList<>();
        for (String digest : copies.keySet()) {
            String command = Objects.requireNonNullElse(program.then(), wanted.getOrDefault(digest, NOTHING));
            Stream.of(command, NOTHING).distinct().forEach(each -> candidates.add(new Candidate(digest, each)));
        }
        Map<Candidate, CommandResult> outcomes = repeatableOutcomesOf(candidates);
        canObserveTwice = true;
        for (Candidate each : candidates) {
            CommandResult expected = outcomes.get(each);
            if (each.command.equals(NOTHING)) {
                canObserveTwice &= expected != null && expected.digest().equals(each.digest);
            }
            if (expected != null) {
                byDigest.putIfAbsent(each.digest, new IntactOutputs.Work(each.command, expected));
            } else if (!byDigest.containsKey(each.digest)) {
                leftOut.add(each.command);
            }
        }
        return byDigest;
    }

    /** A command, for the states whose first output has that digest. */
    private record Candidate(String digest, String command) {}

    /** Each runs on all its copies, and real work on the first of them twice. */
    private Map<Candidate, CommandResult> repeatableOutcomesOf(List<Candidate> candidates) {
        List<Candidate> owners = new ArrayList<>();
        List<CommandObserver.Rehearsal> rehearsals = new ArrayList<>();
        for (Candidate each : candidates) {
            List<DirectoryImage> images = new ArrayList<>(copiesWith(each.digest));
            if (!each.command.equals(NOTHING)) {
                images.add(images.get(0));
            }
            images.forEach(image -> rehearsals.add(new CommandObserver.Rehearsal(image, each.digest, each.command)));
            owners.addAll(Collections.nCopies(images.size(), each));
        }
        Iterator<Optional<CommandResult>> results =
                observer.outcomesOf(rehearsals).iterator();
        Map<Candidate, Optional<CommandResult>> agreed = new HashMap<>();
        owners.forEach(owner -> agreed.merge(
                owner,
                results.next(),
                (one, other) ->
                        one.filter(result -> other.filter(result::printsAs).isPresent())));
        Map<Candidate, CommandResult> outcomes = new HashMap<>();
        agreed.forEach((candidate, outcome) -> outcome.ifPresent(result -> outcomes.put(candidate, result)));
        return outcomes;
    }

    private List<DirectoryImage> copiesWith(String digest) {
        return requireNonNull(copies.get(digest));
    }

    private boolean comesOutAs(IntactOutputs.Work work, String digest) {
        Candidate candidate = new Candidate(digest, work.command());
        CommandResult outcome = repeatableOutcomesOf(List.of(candidate)).get(candidate);
        return outcome != null && outcome.printsAs(work.expected());
    }

    /** The control, before work is blamed: one that stores the time comes out alike for a second, or for a day. */
    boolean isStillRepeatable(CommandResult first) {
        IntactOutputs.Work work = byDigest.get(first.digest());
        if (work != null && !comesOutAs(work, first.digest())) {
            byDigest.remove(first.digest());
            leftOut.add(work.command());
        }
        return byDigest.containsKey(first.digest());
    }

    /** Whether the observer prints the same when it runs again. One that uses up what it reads cannot be cut fairly. */
    boolean canObserveTwice() {
        return canObserveTwice;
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
                    .add("that "
                            + (program.then() != null
                                    ? "--then"
                                    : program.acknowledges() ? "another run of the steps" : "the next step")
                            + (program.form() == Program.Form.CLIENTS
                                    ? " works after a recovery, and outlasts a restart of the server"
                                    : " works after a recovery as on an intact copy"));
        }
        leftOut.forEach(
                command -> scope.untested()
                        .add(
                                (command.equals(NOTHING)
                                                ? "a second run of " + program.observer()
                                                : "`" + ProgramText.brief(command) + "`")
                                        + " after a recovery, since it fails or gives varying results on intact copies (--then names other work)"));
    }
}
