package dev.powercut.runner.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.powercut.reports.Secrets;
import dev.powercut.runner.process.WorkerJvm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Writes a call of this program so that it can be pasted into a POSIX shell. */
public final class ShellCommand {
    private static final Pattern PLAIN_WORD = Pattern.compile("[A-Za-z0-9_@%+=:,./-]+");

    /** The system property in which a launcher passes the name that it was started by. */
    static final String NAME = "powercut.name";

    static final String MAIN = "dev.powercut.runner.Main";

    private ShellCommand() {}

    /** What starts this program, for a reader of the help or of a report, who may have it in another place. */
    public static String name() {
        String launcher = System.getProperty(NAME);
        List<Path> ours = WorkerJvm.classPath();
        String jar = ours.size() == 1 ? String.valueOf(ours.get(0).getFileName()) : "runner.jar";
        return line(launcher != null ? List.of(launcher) : List.of("java", "-jar", jar));
    }

    /** The one word that a shell completes the options of. */
    public static String word() {
        return String.valueOf(Path.of(System.getProperty(NAME, "powercut")).getFileName());
    }

    public static String of(List<String> arguments) {
        List<String> words = new ArrayList<>(launcher());
        words.addAll(arguments);
        String directory = System.getProperty(Relaunch.DIRECTORY);
        return (directory == null ? "" : line(List.of("cd", directory)) + " && ") + line(words);
    }

    /** Any command, quoted. */
    public static String line(List<String> words) {
        StringJoiner line = new StringJoiner(" ");
        for (String given : words) {
            String word = Secrets.mask(given);
            line.add(PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'");
        }
        return line.toString();
    }

    /** In a user's build there is no runner.jar, and the JDK that compiled the engine may not be the one on the PATH. */
    private static List<String> launcher() {
        String name = System.getProperty(NAME);
        if (name != null) {
            return List.of(name);
        }
        Set<Path> classPath = new LinkedHashSet<>(WorkerJvm.classPath());
        if (classPath.size() == 1) {
            return List.of("java", "-jar", classPath.iterator().next().toString());
        }
        classPath.addAll(WorkerJvm.locationsOf(ShellCommand.class, CommandLine.class, JsonFactory.class, JSON.class));
        List<String> words = new ArrayList<>(WorkerJvm.java(classPath));
        words.add(MAIN);
        return words;
    }
}
