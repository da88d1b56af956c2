package dev.powercut.engine.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Asks the supervisor which processes descend from one of ours. A daemon leaves its parent and its session, so nobody
 * else knows. The question is an attempt to read a link below {@code /dev/null}, which fails if nobody supervises us.
 */
public final class SupervisedProcesses {
    /** The ancestor's id follows. The answer is a word, and then the ids, each after a space. */
    public static final String PREFIX = "/dev/null/descendants:";

    private SupervisedProcesses() {}

    /** Those that still run, itself too. With no supervisor, daemons are missed. */
    static List<ProcessHandle> from(Process ancestor) {
        try {
            return Stream.of(Files.readSymbolicLink(Path.of(PREFIX + ancestor.pid()))
                            .toString()
                            .split(" ", -1))
                    .skip(1)
                    .flatMap(id -> ProcessHandle.of(Long.parseLong(id)).stream())
                    .toList();
        } catch (IOException unsupervised) {
            return ancestor.isAlive()
                    ? Stream.concat(Stream.of(ancestor.toHandle()), ancestor.descendants())
                            .toList()
                    : List.of();
        }
    }
}
