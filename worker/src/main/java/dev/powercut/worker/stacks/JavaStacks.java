package dev.powercut.worker.stacks;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.engine.shell.Patience;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.SystemCall;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks a HotSpot JVM where one of its threads is, as {@code jstack} does, but without starting a JVM each time. */
final class JavaStacks {
    private static final byte[] THREAD_DUMP =
            String.join("\0", "1", "threaddump", "", "", "", "").getBytes(US_ASCII);
    private static final int SIGQUIT = 3;
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Pattern FRAME = Pattern.compile("(?m)^\tat (.*)$");
    private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com\\.sun)\\..*");
    private static final Pattern HARNESS =
            Pattern.compile("(dev\\.powercut\\.(oracle|worker)|jdk\\.internal\\.reflect)\\..*");

    /** A lambda's hidden class, and what lies between a crash test and its step. */
    private static final Pattern BETWEEN =
            Pattern.compile(".*\\$\\$Lambda.*|dev\\.powercut\\.runner\\.junit\\.(Marked)?Steps\\..*");

    /** For each JVM, whether it listens. */
    private final Map<Integer, Boolean> listening = new ConcurrentHashMap<>();

    /** The thread's frames from the first that is not the JDK's. None, if it is no Java thread. */
    List<String> of(int process, int thread) {
        if (!listening.computeIfAbsent(process, JavaStacks::startListener)) {
            return List.of();
        }
        try (SocketChannel jvm = SocketChannel.open(UnixDomainSocketAddress.of(socketOf(process)))) {
            jvm.write(ByteBuffer.wrap(THREAD_DUMP));
            return framesIn(new String(Channels.newInputStream(jvm).readAllBytes(), UTF_8), thread);
        } catch (IOException ended) {
            return List.of();
        }
    }

    /** Newer JVMs print the thread's number in decimal. */
    static List<String> framesIn(String dump, int thread) {
        Matcher found = Pattern.compile("(?s) nid=(0x" + Integer.toHexString(thread) + "|" + thread + ") .*?\n\n")
                .matcher(dump);
        if (!found.find()) {
            return List.of();
        }
        return FRAME.matcher(found.group())
                .results()
                .map(frame -> frame.group(1))
                .dropWhile(JDK.asMatchPredicate())
                .takeWhile(HARNESS.asMatchPredicate().negate())
                .filter(BETWEEN.asMatchPredicate().negate())
                .toList();
    }

    /** A JVM starts to listen on {@code SIGQUIT}, if it finds a file that asks for it. */
    private static boolean startListener(int process) {
        Path request = Path.of("/tmp/.attach_pid" + process);
        try {

            if (!Files.exists(socketOf(process))) {
                Files.createFile(request);
                Linux.call(SystemCall.KILL, process, SIGQUIT);
                Patience patience = new Patience(PATIENCE);
                while (!Files.exists(socketOf(process)) && !patience.isSpent()) {
                    LockSupport.parkNanos(1_000_000);
                }
                Files.delete(request);
            }
            return Files.exists(socketOf(process));
        } catch (IOException ended) {
            return false;
        }
    }

    private static Path socketOf(int process) {
        return Path.of("/tmp/.java_pid" + process);
    }

    /** A JVM that is killed leaves its socket behind. */
    void removeSockets() {
        listening.keySet().forEach(process -> socketOf(process).toFile().delete());
    }
}
