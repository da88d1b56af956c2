package dev.powercut.engine.shell;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a process has open. */
public final class Descriptors {
    private Descriptors() {}

    /** Paths, and names such as {@code socket:[4711]}. */
    public static List<Path> of(ProcessHandle process) {
        List<Path> targets = new ArrayList<>();
        File[] descriptors = new File("/proc/" + process.pid() + "/fd").listFiles();
        for (File descriptor : descriptors == null ? new File[0] : descriptors) {
            try {
                targets.add(Files.readSymbolicLink(descriptor.toPath()));
            } catch (IOException e) {
                // It was closed meanwhile.
            }
        }
        return targets;
    }
}
