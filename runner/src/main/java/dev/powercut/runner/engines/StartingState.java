package dev.powercut.runner.engines;

import dev.powercut.engine.server.Ports;
import dev.powercut.engine.shell.OutputTail;
import dev.powercut.engine.shell.Patience;
import dev.powercut.engine.shell.ShellProcess;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.reports.Texts;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Options;
import dev.powercut.runner.cli.OutputRule.Use;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.PathSearch;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.process.RunningCommand;
import dev.powercut.runner.process.UserCommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a directory holds before the subject first runs in it: a copy of {@code --from}, and then what {@code --setup}
 * makes of that.
 *
 * @param disks the subdirectories that are file systems of their own, each before those within it
 * @param outside globs for the files around it that commands may change too
 */
public record StartingState(
        @Nullable String setup, @Nullable Path from, List<Path> disks, List<String> outside) {
    /** What a setup has signalled, or has stopped with a command, may take a moment to go. */
    private static final Duration GRACE = Duration.ofMillis(500);

    /** RocksDB and PostgreSQL note their directory in these, for people. */
    private static final List<String> NEVER_READ = List.of("LOG", "LOG.old.*", "postmaster.opts");

    public StartingState {
        if (setup != null && setup.isBlank()) {
            throw new CannotRunException("--setup is empty");
        } else if (from != null && (from.toString().isEmpty() || !Files.isDirectory(from))) {
            throw new CannotRunException("--from: no such directory: " + from);
        }
        disks = disks.stream().map(Path::normalize).distinct().sorted().toList();
        for (Path disk : disks) {
            CannotRunException.refuseIf(
                    disk.isAbsolute()
                            || disk.startsWith("..")
                            || disk.toString().isEmpty(),
                    "--disk takes the name of a subdirectory, such as wal, and not '" + disk + "'");
        }
    }

    public StartingState(@Nullable String setup, @Nullable Path from) {
        this(setup, from, List.of(), List.of());
    }

    /** Declares {@code --setup}, {@code --from}, {@code --disk} and {@code --outside}, whose values can be asked for once the command runs. */
    public static Supplier<StartingState> declare(Options options) {
        Option<String> setup =
                options.text("--setup", "CMD", null, "Makes the starting state. It runs in the directory, {dir}.");
        Option<Path> from = options.path(
                "--from", "DIR", Use.INPUT, null, "Copies the starting state from DIR, which is never changed.");
        Option<List<String>> disks =
                options.texts("--disk", "NAME", "A subdirectory that is a file system of its own.");
        Option<List<String>> outside =
                options.texts("--outside", "GLOB", "Files outside the directory that may be changed, and are no data.");
        return () -> new StartingState(
                setup.orNull(),
                from.orNull(),
                disks.get().stream().map(Path::of).toList(),
                outside.get());
    }

    /** Returns its options, unquoted, for a command that repeats a run. */
    List<String> asGiven() {
        List<String> words = new ArrayList<>();
        if (from != null) {
            words.addAll(List.of("--from", from.toString()));
        }
        if (setup != null) {
            words.addAll(List.of("--setup", setup));
        }
        disks.forEach(disk -> words.addAll(List.of("--disk", disk.toString())));
        outside.forEach(glob -> words.addAll(List.of("--outside", glob)));
        return words;
    }

    /** The same, whose setup has a server's ports: as variables, and where {@code fill} puts them in. */
    public StartingState knowing(Ports ports, UnaryOperator<String> fill) {
        if (setup == null) {
            return this;
        }
        StringBuilder exports = new StringBuilder();
        ports.variables().forEach((name, number) -> exports.append("export " + name + "=" + number + "; "));
        return new StartingState(exports + fill.apply(setup), from, disks, outside);
    }

    public boolean isEmpty() {
        return setup == null && from == null && disks.isEmpty();
    }

    /** Fills {@code dir}, which exists and is empty, and makes it durable. No process is left when it returns. */
    public void makeIn(Path dir, Duration timeout) {
        Protection protection = new Protection(outside, List.of());
        try {
            makeIn(dir, timeout, protection);
        } catch (CannotRunException e) {
            throw protection.explain(e);
        }
    }

    public void makeIn(Path dir, Duration timeout, Protection protection) {
        try {
            if (from != null) {
                new SafeCopy(from.toRealPath(), dir.toRealPath(), disks).make();
                requireUnnamed(from, dir);
            }
            for (Path disk : disks) {
                Files.createDirectories(dir.resolve(disk));
            }
            if (setup != null) {
                run(setup, dir.toRealPath(), timeout, protection);
            }
            FileTrees.requireNoMountIn(dir);
            sync(dir);
        } catch (IOException | UncheckedIOException e) {
            throw new CannotRunException("cannot make the starting state: " + Texts.explain(e), e);
        }
    }

    /** A program that has stored its directory's path would write to the original through the copy. */
    private static void requireUnnamed(Path original, Path copy) throws IOException {
        List<String> spellings = List.of(
                original.toRealPath().toString(),
                original.toAbsolutePath().normalize().toString());
        String where = new PathSearch(copy, NEVER_READ).find(spellings);
        if (where != null) {
            throw new CannotRunException("--from " + original + " could be changed through its copy, since " + where
                    + "; if that is harmless, copy it with --setup 'cp -a DIR/. .'");
        }
    }

    private static void run(String command, Path dir, Duration timeout, Protection protection) {
        OutputTail output = new OutputTail();
        try (Machine machine = protection.machine(protection.rulesIn(dir, List.of(), false))) {
            String problem = problem(
                    UserCommand.of(ShellProcess.withDirVariable(command), dir).startOn(machine, output::add, null),
                    timeout);
            if (problem != null) {
                throw new CannotRunException(output.after("--setup " + problem));
            }
        }
    }

    private static @Nullable String problem(RunningCommand setup, Duration timeout) {
        if (!setup.exitsWithin(timeout)) {
            return "did not end within " + timeout.toSeconds() + " s (see --timeout)";
        } else if (setup.status() != 0) {
            return "ended with status " + setup.status();
        }
        for (Patience grace = new Patience(GRACE);
                !setup.isGone() && !setup.leftRunning().isEmpty();
                LockSupport.parkNanos(1_000_000)) {
            if (grace.isSpent()) {
                String name = setup.processes().stream()
                        .flatMap(left -> left.info().command().stream())
                        .findFirst()
                        .orElse("a process");
                return "left " + name + " running, which could change the starting state; it was killed";
            }
        }
        return null;
    }

    private static void sync(Path dir) throws IOException {
        for (Path path : FileTrees.all(dir)) {
            if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
                    || Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                try (FileChannel file = FileChannel.open(path)) {
                    file.force(true);
                }
            }
        }
    }
}
