package dev.powercut.worker.supervisor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.NativeBuffer;
import dev.powercut.worker.linux.RawFiles;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.CallFilter;
import dev.powercut.worker.ptrace.Halts;
import dev.powercut.worker.ptrace.Puppet;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The process from which a machine's commands are forked. It has their filter and their namespaces, and adopts and reaps
 * their orphans. Between starts it waits at a pipe, by which other threads wake the one that waits for its processes.
 */
final class Starter {
    private static final int SET_CHILD_SUBREAPER = 36;
    private static final int SIGCHLD = 17;
    private static final int LEAVE_NO_ZOMBIES = 2;
    private static final int WRITE_ONLY = 1;
    private static final int NONBLOCKING = 04000;

    /** LeakSanitizer traces its own process at the end, and fails the program if it cannot. */
    private static final List<String> SANITIZERS = List.of("ASAN_OPTIONS", "LSAN_OPTIONS");

    private static final Map<String, String> ENVIRONMENT = environment();

    /** A process that has its pipes, and is about to become its program. */
    record Child(
            Puppet puppet,
            String output,
            @Nullable String errors,
            @Nullable String input) {}

    private final Puppet puppet;
    private final int bell;
    private final int bellPull;
    private final NativeBuffer ring = new NativeBuffer(1);

    Starter(Halts halts, Plan plan, RawFiles files) throws IOException {
        puppet = Puppet.create(halts);
        try {
            // No terminal to wait for, and a command's "kill 0" spares us.
            puppet.require(SystemCall.SETSID);
            puppet.require(SystemCall.PRCTL, SET_CHILD_SUBREAPER, 1);
            puppet.require(SystemCall.RT_SIGACTION, SIGCHLD, puppet.putLongs(0, LEAVE_NO_ZOMBIES, 0, 0), 0, Long.BYTES);
            for (String name : requireNonNullElse(new File(puppet.tracee.proc, "fd").list(), new String[0])) {
                if (Integer.parseInt(name) > 2) {
                    puppet.call(SystemCall.CLOSE, Integer.parseInt(name));
                }
            }
            Namespaces.enter(puppet, plan);
            int[] pipe = pipeIn(puppet);
            bell = pipe[0];
            bellPull = (int) Linux.checked(
                    SystemCall.OPENAT, files.open(puppet.tracee.proc + "fd/" + pipe[1], WRITE_ONLY | NONBLOCKING));
        } catch (IOException e) {
            puppet.end();
            throw e;
        }
    }

    int id() {
        return puppet.tracee.id;
    }

    void install(CallFilter filter) throws IOException {
        puppet.install(filter);
    }

    /** Its next {@link Halt} means that somebody has called {@link #wake}. */
    void sleep() throws IOException {
        puppet.waitIn(SystemCall.READ, bell, puppet.putLongs(new long[64]), 512);
    }

    /** From any thread, but not after {@link #end}. */
    void wake() {
        Linux.call(SystemCall.WRITE, bellPull, ring.address, 1);
    }

    Child fork(Launch launch) throws IOException {
        Puppet child = puppet.fork();
        try {
            child.require(SystemCall.SETSID);
            child.require(SystemCall.CHDIR, child.put(launch.directory()));
            String output = connect(child, 1);
            String errors = launch.joinsErrors() ? null : connect(child, 2);
            if (errors == null) {
                child.require(SystemCall.DUP3, 1, 2);
            }
            if (launch.input() != null) {
                long file = child.require(
                        SystemCall.OPENAT, Linux.AT_FDCWD, child.put(launch.input()), RawFiles.CLOSE_ON_EXEC);
                child.require(SystemCall.DUP3, file, 0);
            }
            return new Child(child, output, errors, launch.input() == null ? connect(child, 0) : null);
        } catch (IOException e) {
            child.end();
            throw e;
        }
    }

    /** Gives the child a pipe as that stream. The path leads to its other end, until the child becomes its program. */
    private static String connect(Puppet child, int stream) throws IOException {
        int[] pipe = pipeIn(child);
        child.require(SystemCall.DUP3, pipe[stream == 0 ? 0 : 1], stream);
        return child.tracee.proc + "fd/" + pipe[stream == 0 ? 1 : 0];
    }

    private static int[] pipeIn(Puppet owner) throws IOException {
        long address = owner.putLongs(0);
        owner.require(SystemCall.PIPE2, address, RawFiles.CLOSE_ON_EXEC);
        ByteBuffer ends = requireNonNull(owner.tracee.memory.read(address, 8));
        return new int[] {ends.getInt(0), ends.getInt(4)};
    }

    static List<String> environmentOf(Launch launch) {
        Map<String, String> all = new LinkedHashMap<>(ENVIRONMENT);
        all.putAll(launch.variables());
        List<String> entries = new ArrayList<>();
        all.forEach((name, value) -> entries.add(name + "=" + value));
        return entries;
    }

    /** Ours, which is the runner's. {@link System#getenv} would lose the bytes that the locale cannot spell. */
    private static Map<String, String> environment() {
        Map<String, String> variables = new LinkedHashMap<>();
        try {
            for (String entry :
                    Files.readString(Path.of("/proc/self/environ"), ISO_8859_1).split("\0", -1)) {
                if (entry.indexOf('=') > 0) {
                    variables.put(entry.substring(0, entry.indexOf('=')), entry.substring(entry.indexOf('=') + 1));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        SANITIZERS.forEach(name -> variables.merge(name, "detect_leaks=0", (theirs, ours) -> theirs + ":" + ours));
        return variables;
    }

    void end() {
        puppet.end();
        Linux.call(SystemCall.CLOSE, bellPull);
    }
}
