package dev.powercut.worker.stacks;

import dev.powercut.worker.ptrace.Mapping;
import dev.powercut.worker.ptrace.Tracee;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stack of a thread that is stopped in a call, with the program's own frame first. */
public final class Stacks {
    private static final String JVM = "/lib/server/libjvm.so";

    /** The rest is mostly a runtime's own, and would bury the finding. */
    private static final int MOST_NATIVE_FRAMES = 6;

    private final NativeStacks natives = new NativeStacks();
    private final JavaStacks javas = new JavaStacks();

    /** A JVM answers only while its other threads get through their calls, so ours cannot wait for it. */
    private final ExecutorService asking = Executors.newSingleThreadExecutor();

    /** {@code found} may be called on another thread. */
    public void find(Tracee tracee, Consumer<List<String>> found) {
        List<Mapping> mappings = Mapping.allOf(tracee);
        List<NativeStacks.Frame> frames = natives.of(tracee, mappings);
        String jdk = mappings.stream()
                .map(Mapping::path)
                .filter(path -> path.endsWith(JVM))
                .map(path -> path.substring(0, path.length() - JVM.length() + 1))
                .findFirst()
                .orElse(null);
        Stream<NativeStacks.Frame> own = telling(frames).stream();
        if (jdk == null) {
            found.accept(own.map(NativeStacks.Frame::text).toList());
            return;
        }
        List<String> belowJava = own.takeWhile(frame -> !frame.file().startsWith(jdk))
                .map(NativeStacks.Frame::text)
                .toList();
        int process = tracee.process();
        asking.execute(() -> found.accept(Stream.concat(belowJava.stream(), javas.of(process, tracee.id).stream())
                .toList()));
    }

    /** The file that made the call is the C library, unless it is all that there is. Of nameless frames, one will do. */
    private static List<NativeStacks.Frame> telling(List<NativeStacks.Frame> frames) {
        List<NativeStacks.Frame> own = frames.stream()
                .filter(frame -> !frame.file().equals(frames.get(0).file()))
                .toList();
        List<NativeStacks.Frame> all = own.isEmpty() ? frames : own;
        return IntStream.range(0, all.size())
                .filter(i -> i == 0 || all.get(i).isNamed())
                .limit(MOST_NATIVE_FRAMES)
                .mapToObj(all::get)
                .toList();
    }

    public void close() {
        asking.shutdownNow();
        javas.removeSockets();
    }
}
