package dev.powercut.runner.cluster;

import static dev.powercut.oracle.CannotRunException.refuseIf;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.Loss;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.PathGlobs;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.engines.StartingState;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.process.UserCommand;
import dev.powercut.runner.process.Worker;
import dev.powercut.runner.record.TraceOptions;
import dev.powercut.runner.record.Tracer;
import dev.powercut.worker.calls.Rules;
import dev.powercut.worker.supervisor.Notice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One node's directory: it is recorded while the node runs, and replaced with what a power loss leaves. */
final class NodeDisk implements AutoCloseable {
    /** A life, and a crash in it. */
    record Crashed(NodeLife life, Crash crash) {
        DirectoryImage image() {
            return life.files.model().after(crash).image();
        }

        FileCall.Change changeOf(Loss loss) {
            return (FileCall.Change) life.files.model().calls().get(loss.call());
        }

        Crashed without(Predicate<FileCall.Change> kept) {
            return new Crashed(
                    life,
                    crash.with(crash.losses().stream()
                            .filter(loss -> !kept.test(changeOf(loss)))
                            .toList()));
        }
    }

    final List<Crashed> crashesSinceItServed = new ArrayList<>();
    final Path directory;
    final Path log;
    private final PathGlobs scratch;
    private final List<String> disks;
    private final Protection protection;
    private final Rules rules;
    private final Tracer tracer;
    private volatile NodeLife life;

    NodeDisk(Path directory, ClusterOptions options, Workplace workplace) {
        this.directory = directory;
        log = directory.resolveSibling(directory.getFileName() + ".log");
        scratch = new PathGlobs("--scratch", options.crash().scratch());
        options.engine().scratch().forEach(scratch::add);
        disks = options.start().disks().stream().map(RawNames::exactly).toList();
        life = new NodeLife(DirectoryImage.EMPTY, scratch);
        protection = workplace.protection();
        rules = protection.rulesIn(directory, disks, options.crash().workDirectory() == null);
        tracer = new Tracer(
                protection, rules, TraceOptions.PLAIN.admitting((intent, path) -> life.admits(intent, path)));
        tracer.machine().listen(notice -> {
            if (notice instanceof Notice.Printed printed) {
                addToLog(printed.bytes());
            }
        });
    }

    /** The starting state is made in place, since a setup may store the path, and then set aside for the model. */
    void prepare(StartingState start, Duration timeout) throws IOException {
        start.makeIn(Files.createDirectory(directory), timeout, protection);
        Path aside = Files.move(directory, directory.resolveSibling(directory.getFileName() + ".start"));
        FileTrees.copy(aside, directory);
        life = new NodeLife(DirectoryImage.read(aside).withDisks(disks), scratch);
        tracer.recordInto(life.files);
    }

    private void addToLog(byte[] bytes) {
        try {
            Files.write(log, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            // A log is worth no verdict, and this thread serves all machines.
        }
    }

    Machine machine() {
        return tracer.machine();
    }

    NodeLife life() {
        return life;
    }

    /** Once the node's processes are gone. Throws unless the recording gives the real directory. */
    NodeLife end() throws IOException {
        tracer.check();
        life.lookForStores();
        return life;
    }

    /** After a kill with no power loss: what was not synced may still be lost. */
    void carryOn() throws IOException {
        tracer.recordInto(life.files);
    }

    void become(DirectoryImage image) throws IOException {
        FileTrees.delete(directory);
        image.writeTo(directory);
        life = new NodeLife(image, scratch);
        tracer.recordInto(life.files);
        addToLog("\n-------- the power fails\n\n".getBytes(US_ASCII));
    }

    /** With the node down: the image takes the directory's place for an experiment, which is not recorded. */
    <R extends @Nullable Object> R onACopy(DirectoryImage image, Function<Machine, R> experiment) throws IOException {
        end();
        Path aside = Files.move(directory, directory.resolveSibling(directory.getFileName() + ".aside"));
        try {
            image.writeTo(directory);
            try (Machine machine = protection.machine(rules)) {
                return experiment.apply(machine);
            }
        } finally {
            FileTrees.delete(directory);
            Files.move(aside, directory);
        }
    }

    @Override
    public void close() {
        tracer.close();
    }

    /** By real calls, since the node runs meanwhile. */
    void syncAll() {
        for (String disk : Stream.concat(Stream.of(""), disks.stream()).toList()) {
            CommandResult result = UserCommand.of("sync -f .", RawNames.resolve(directory, disk))
                    .runOn(machine(), Worker.PATIENCE)
                    .result();
            refuseIf(!result.succeeded(), "--settled: sync -f fails: " + String.join(" ", result.errors()));
        }
    }
}
