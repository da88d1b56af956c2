package dev.powercut.worker.supervisor;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to start a command. All texts are bytes, held one to a char.
 *
 * @param words the first is the program's path
 * @param variables they are added to the runner's environment
 * @param input a file; null for a pipe from the runner
 * @param joinsErrors whether its standard error goes where its standard output does
 */
public record Launch(
        List<String> words,
        Map<String, String> variables,
        String directory,
        @Nullable String input,
        boolean joinsErrors) {}
