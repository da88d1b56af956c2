package dev.powercut.runner.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.RawNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of the {@link Scripts} that answers each line with {@code ok} and some numbers. It starts when first asked. */
final class PerlHelper implements AutoCloseable {
    private final String script;
    private final Path home;
    private final List<String> calls;
    private @Nullable Process process;

    /** The script lies below {@code home} for a moment, and is given the numbers of these system calls. */
    PerlHelper(String script, Path home, String... calls) {
        this.script = script;
        this.home = home;
        this.calls = List.of(calls);
    }

    static String word(Path path) {
        return HexFormat.of().formatHex(RawNames.exactly(path).getBytes(ISO_8859_1));
    }

    synchronized long[] ask(String request) throws IOException {
        if (process != null) {
            return exchange(process, request);
        }
        Path directory = Files.createTempDirectory(home, "helper-");
        try {
            List<String> command = new ArrayList<>(Scripts.install(script, directory));
            calls.forEach(call -> command.add(Architecture.current().number(call)));
            process = new ProcessBuilder(command).redirectErrorStream(true).start();
            return exchange(process, request);
        } finally {
            FileTrees.delete(directory);
        }
    }

    private long[] exchange(Process running, String request) throws IOException {
        running.outputWriter(US_ASCII).append(request).append('\n').flush();
        String reply = running.inputReader(US_ASCII).readLine();
        if (reply == null || !reply.startsWith("ok")) {
            throw new IOException(script + (reply == null ? " has ended" : ": " + reply));
        }
        return Stream.of(reply.split(" ", -1))
                .skip(1)
                .mapToLong(Long::parseLong)
                .toArray();
    }

    /** It also ends with its input, should we die. It may be asked again. */
    @Override
    public synchronized void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
            process = null;
        }
    }
}
