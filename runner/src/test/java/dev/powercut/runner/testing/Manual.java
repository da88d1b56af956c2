package dev.powercut.runner.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The examples of the manual, so that tests run them as they are written. */
public final class Manual {
    private Manual() {}

    /** Returns the fenced blocks in one language, such as {@code sh}, of a page under {@code docs}. */
    public static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```$")
                .matcher(Files.readString(Project.root().resolve("docs").resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** Returns a file of {@code docs/examples}. */
    public static String example(String name) throws IOException {
        return Files.readString(Project.root().resolve("docs/examples").resolve(name));
    }

    /** Runs a block of shell commands, up to the first that fails, where {@code runner.jar} is the built jar. */
    public static Run run(String commands, Path directory) throws IOException {
        if (!Files.exists(directory.resolve("runner.jar"))) {
            Files.copy(Project.jar(), directory.resolve("runner.jar"));
        }
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", commands).directory(directory.toFile());
        shell.environment().merge("PATH", Project.java().getParent().toString(), (path, java) -> java + ":" + path);
        return Run.of(shell);
    }
}
