package dev.powercut.runner.process;

import dev.powercut.engine.UserCache;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.PathGlobs;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.reports.Texts;
import dev.powercut.worker.calls.Remark;
import dev.powercut.worker.calls.Rules;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Keeps the commands of one run from harming the user's files, and words what a verdict has to say about that. */
public final class Protection {
    private static final int MOST_NAMED = 3;
    private static final String GLOB_CHARACTERS = "[*?\\[\\]{}\\\\]";

    private final List<String> permitted;
    private final List<String> ours = new ArrayList<>();
    private final Set<Remark> remarks = new LinkedHashSet<>();

    /** What commands were denied that then succeeded, as a JVM is when it tidies up after others. */
    private final Set<String> shruggedOff = ConcurrentHashMap.newKeySet();

    /**
     * Throws if a glob is malformed.
     *
     * @param permitted the globs of {@code --outside}
     * @param places real paths of the run's own directories
     */
    public Protection(List<String> permitted, List<Path> places) {
        String here = Path.of("").toAbsolutePath().toString().replaceAll(GLOB_CHARACTERS, "\\\\$0");
        this.permitted = permitted.stream()
                .map(glob -> glob.replaceFirst("(?<=.)/+$", ""))
                .map(glob -> glob.startsWith("/") || glob.startsWith("**") || !glob.contains("/")
                        ? glob
                        : Path.of(here, glob).normalize().toString())
                .toList();
        new PathGlobs("--outside", this.permitted).globs();
        places.forEach(place -> ours.add(RawNames.of(place)));
        try {
            ours.add(RawNames.of(UserCache.directory().toRealPath()));
        } catch (IOException noCache) {
            // Then nothing is kept there.
        }
    }

    /** For commands that work in no one directory. */
    public Rules rules() {
        return new Rules("", List.of(), false, ours, permitted, Set.of(), null);
    }

    /** See {@link Rules} for the parameters. */
    public Rules rulesIn(Path directory, List<String> disks, boolean ownFileSystem) {
        return new Rules(RawNames.of(directory), disks, ownFileSystem, ours, permitted, Set.of(), null);
    }

    public Machine machine(Rules rules) {
        return watch(Machine.of(rules));
    }

    public Machine watch(Machine machine) {
        machine.listen(notice -> {
            if (notice instanceof Remark remark) {
                add(remark);
            }
        });
        return machine;
    }

    private synchronized void add(Remark remark) {
        remarks.remove(remark);
        remarks.add(remark);
    }

    /**
     * Runs a command. If it fails after a denial that no command has shrugged off, that failure may be our doing, so
     * this throws {@link CannotRunException}.
     *
     * @param name of the command, for that message
     */
    public UserCommand.Outcome run(String name, UserCommand command, Machine machine, Duration timeout) {
        Set<String> denied = ConcurrentHashMap.newKeySet();
        Consumer<Record> listener = notice -> {
            if (notice instanceof Remark remark && remark.kind() == Remark.Topic.DENIED) {
                denied.add(remark.text());
            }
        };
        machine.listen(listener);
        UserCommand.Outcome outcome = command.runOn(machine, timeout);
        machine.stopListening(listener);
        if (outcome.result().succeeded()) {
            shruggedOff.addAll(denied);
        } else if (!shruggedOff.containsAll(denied)) {
            List<String> errors = outcome.result().errors();
            throw new CannotRunException(
                    Texts.plain(name + " failed" + (errors.isEmpty() ? "" : ": " + errors.get(errors.size() - 1))));
        }
        return outcome;
    }

    /** Adds to the reason for giving up what was denied or withheld, which may be the true one. */
    public CannotRunException explain(CannotRunException failure) {

        List<String> denied = textsOf(Remark.Topic.DENIED);
        denied.removeAll(shruggedOff);
        List<String> reasons = new ArrayList<>(withheld());
        if (!denied.isEmpty()) {
            reasons.add("a command was kept from changing " + list(denied) + ", outside its directory; if it may, give "
                    + "--outside '"
                    + RawNames.text(denied.get(0))
                            .replaceAll(GLOB_CHARACTERS, "\\\\$0")
                            .replace("'", "?") + "'");
        }
        String[] lines = String.valueOf(failure.getMessage()).split("\n", 2);
        return reasons.isEmpty()
                ? failure
                : new CannotRunException(
                        lines[0] + " (" + String.join("; ", reasons) + ")" + (lines.length > 1 ? "\n" + lines[1] : ""),
                        failure);
    }

    /** For a verdict. */
    public List<String> notes() {
        List<String> denied = textsOf(Remark.Topic.DENIED);
        List<String> notes = new ArrayList<>();
        withheld().forEach(what -> notes.add(what + ", so this verdict is about what it does instead"));
        if (!denied.isEmpty()) {
            notes.add("a command tried to change " + list(denied)
                    + ", outside its directory, and got \"Permission denied\"; --outside GLOB permits that");
        }
        return notes;
    }

    private List<String> withheld() {
        return textsOf(Remark.Topic.WITHHELD).stream()
                .map(what -> "the program asked for " + what + ", and was told that it cannot have that")
                .toList();
    }

    /** The latest first. */
    private synchronized List<String> textsOf(Remark.Topic kind) {
        List<String> texts = new ArrayList<>();
        remarks.stream().filter(remark -> remark.kind() == kind).forEach(remark -> texts.add(0, remark.text()));
        return texts;
    }

    /** Quotes the first few paths. */
    public static String list(Collection<String> paths) {
        return paths.stream().limit(MOST_NAMED).map(RawNames::quote).collect(Collectors.joining(", "))
                + (paths.size() > MOST_NAMED ? " and " + (paths.size() - MOST_NAMED) + " more" : "");
    }
}
