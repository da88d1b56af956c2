package dev.powercut.runner.record;

import dev.powercut.oracle.image.ChangeWatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Watches inodes through a helper, since Java's own watch does not see a file opened for a mapping. */
public final class Inotify implements ChangeWatch {
    private final PerlHelper helper;

    /** The helper is started when it is first needed, from a script that lies below {@code home} for a moment. */
    public Inotify(Path home) {
        helper = new PerlHelper("inotify.pl", home, "inotify_init1", "inotify_add_watch");
    }

    @Override
    public int[] watch(List<Path> paths) throws IOException {
        StringBuilder request = new StringBuilder("watch");
        paths.forEach(path -> request.append(' ').append(PerlHelper.word(path)));
        return ask(request.toString());
    }

    @Override
    public Optional<int[]> touched() throws IOException {
        return Optional.of(ask("touched")).filter(keys -> keys.length == 0 || keys[0] != UNWATCHED);
    }

    private int[] ask(String request) throws IOException {
        return Arrays.stream(helper.ask(request)).mapToInt(Math::toIntExact).toArray();
    }

    @Override
    public void close() {
        helper.close();
    }
}
