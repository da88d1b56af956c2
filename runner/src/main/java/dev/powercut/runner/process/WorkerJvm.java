package dev.powercut.runner.process;

import dev.powercut.engine.RunClock;
import dev.powercut.engine.api.Disk;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import dev.powercut.worker.protocol.WorkerMain;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How to start a worker: the JVM that runs us, on our own classes. */
public final class WorkerJvm {
    /** Where the environment gives options to every JVM. */
    static final List<String> OPTION_VARIABLES = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private static final List<Path> CLASS_PATH =
            locationsOf(WorkerMain.class, Texts.class, CannotRunException.class, RunClock.class, Disk.class);

    private static @Nullable List<Path> withJna;

    private record Placing(Supplier<Machine> machines, boolean ownsThem) {}

    private final @Nullable Placing placing;
    private final List<String> options;

    private WorkerJvm(@Nullable Placing placing, List<String> options) {
        this.placing = placing;
        this.options = options;
    }

    public static WorkerJvm standard() {
        WorkerJvm jvm = new WorkerJvm(null, List.of("-XX:-UsePerfData"));
        // A JVM with two collectors does not start, so one that the environment chooses wins.
        for (String variable : OPTION_VARIABLES) {
            String value = System.getenv(variable);
            // A file of options may name one too.
            if (value != null && value.matches("(?s).*(-XX:\\+Use\\w+GC\\b|@|-XX:VMOptionsFile|-XX:Flags).*")) {
                return jvm;
            }
        }
        return jvm.withOptions("-XX:+UseSerialGC");
    }

    /** Where our own classes are: the one jar, or each module's output in a build or an IDE. */
    public static List<Path> classPath() {
        return CLASS_PATH;
    }

    public WorkerJvm withOptions(String... more) {
        List<String> all = new ArrayList<>(options);
        all.addAll(List.of(more));
        return new WorkerJvm(placing, all);
    }

    /** For a job that is over before the optimizing compiler would pay for itself. */
    public WorkerJvm shortLived() {
        return withOptions("-XX:TieredStopAtLevel=1");
    }

    /** Runs the JVM under the supervisor. With null, nothing changes. */
    public WorkerJvm on(@Nullable Machine shared) {
        return shared == null ? this : new WorkerJvm(new Placing(() -> shared, false), options);
    }

    /** The same on a new machine for each JVM, which is closed with it. */
    public WorkerJvm onItsOwn(Supplier<Machine> machines) {
        return new WorkerJvm(new Placing(machines, true), options);
    }

    /**
     * Starts faster, from an archive of the classes that a kind of worker loads. If there is none of that name yet,
     * {@code training} is called first, to give a worker small typical jobs.
     */
    public WorkerJvm withClassArchive(String name, Consumer<Worker> training) {
        return withOptions(ClassArchive.optionsFor(name, options -> {
            try (Worker worker = new Worker(withOptions(options).shortLived())) {
                training.accept(worker);
                worker.retire();
            }
        }));
    }

    /** The words that start this JVM on a class path. */
    public static List<String> java(Collection<Path> classPath) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                String.join(
                        File.pathSeparator,
                        classPath.stream().map(Path::toString).toList()));
    }

    WorkerPipes start() {
        List<String> command = new ArrayList<>(java(workersClassPath()));
        command.addAll(options);
        command.add(WorkerMain.class.getName());
        try {
            return placing == null
                    ? new WorkerPipes(command, null, false)
                    : new WorkerPipes(command, placing.machines().get(), placing.ownsThem());
        } catch (IOException e) {
            throw new CannotRunException("cannot start a worker: " + e.getMessage(), e);
        }
    }

    private static synchronized List<Path> workersClassPath() {
        if (withJna == null) {
            withJna = new ArrayList<>(CLASS_PATH);
            withJna.addAll(JnaJar.besides(CLASS_PATH));
        }
        return withJna;
    }

    /** The jars or directories that the classes came from, each once. */
    public static List<Path> locationsOf(Class<?>... members) {
        Set<Path> entries = new LinkedHashSet<>();
        try {
            for (Class<?> member : members) {
                entries.add(Path.of(member.getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()));
            }
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
        return List.copyOf(entries);
    }
}
