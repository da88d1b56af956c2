package dev.powercut.worker.load;

import dev.powercut.oracle.CannotRunException;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The user's {@code --class-path}, as absolute paths that exist. */
public record ClassPath(List<Path> entries) {
    public static final ClassPath EMPTY = new ClassPath(List.of());

    public ClassPath {
        entries = List.copyOf(entries);
    }

    /**
     * Reads a class path as {@code java} does, except that a missing entry is refused: a mistyped path
     * must not let a built-in engine pass in place of the user's. The empty string is {@link #EMPTY}.
     */
    public static ClassPath parse(String text) {
        if (text.isEmpty()) {
            return EMPTY;
        }
        List<Path> entries = new ArrayList<>();
        for (String entry : text.split(File.pathSeparator, -1)) {
            if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
                entries.addAll(jarsIn(existing(entry.substring(0, entry.length() - 1))));
            } else {
                entries.add(existing(entry));
            }
        }
        return new ClassPath(entries);
    }

    private static Path existing(String entry) {
        Path path = Path.of(entry).toAbsolutePath();
        if (!Files.exists(path)) {
            throw new CannotRunException("--class-path: no such file or directory: " + entry);
        }
        return path;
    }

    private static List<Path> jarsIn(Path directory) {
        List<Path> jars = new ArrayList<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(directory, "*.{jar,JAR}")) {
            listing.forEach(jars::add);
        } catch (IOException e) {
            throw new CannotRunException("--class-path: cannot list " + directory + ": " + e);
        }
        jars.sort(null);
        return jars;
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    /** Returns this class path with {@code entry} in front. */
    public ClassPath after(Path entry) {
        List<Path> longer = new ArrayList<>(entries);
        longer.add(0, entry);
        return new ClassPath(longer);
    }

    /**
     * Returns the loader that shares only the engine API with us; or, when this class path is empty,
     * our own, so that a built-in engine starts from the class archive.
     */
    public ClassLoader loader() {
        return isEmpty() ? ClassPath.class.getClassLoader() : IsolatedLoader.of(this);
    }

    /** Loads the class {@code name}, which must implement {@code api}. */
    public <T> Class<? extends T> load(String name, Class<T> api) {
        // A worker does not inherit -ea, and an engine's author counts on its assertions in a test.
        int lastDot = name.lastIndexOf('.');
        loader().setPackageAssertionStatus(lastDot < 0 ? null : name.substring(0, lastDot), true);
        Class<?> type;
        try {
            type = Class.forName(name, false, loader());
        } catch (ClassNotFoundException e) {
            throw new CannotRunException("no class " + name + " on --class-path"
                    + (new File(name).isFile() ? "; a program is named as exec:COMMAND" : ""));
        } catch (LinkageError e) {
            throw new CannotRunException("cannot load " + name + ": " + e);
        }
        if (!api.isAssignableFrom(type)) {
            throw new CannotRunException(name + " does not implement " + api.getName());
        }
        return type.asSubclass(api);
    }

    /** Returns the text that {@link #parse} reads back. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(File.pathSeparator);
        for (Path entry : entries) {
            text.add(entry.toString());
        }
        return text.toString();
    }
}
