package dev.powercut.runner.engines;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.worker.load.ClassPath;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** An engine given as one source file, compiled into a directory that lasts as long as this JVM. */
record CompiledEngine(String className, Path classes) {
    static CompiledEngine from(Path source, ClassPath libraries) {
        if (!Files.isRegularFile(source)) {
            throw new CannotRunException("--engine: no such file: " + source);
        }
        try {
            Path classes = Files.createTempDirectory("powercut-engine-");
            List<Path> made;
            try {
                // The user's libraries come first, so that their Jackson is the one that the compiler sees.
                String api = WorkerJvm.locationsOf(KeyValueEngine.class).get(0).toString();
                String classPath = libraries.isEmpty() ? api : libraries + File.pathSeparator + api;
                Javac.compile(List.of(Javac.Source.read(source)), classPath, classes);
            } finally {
                made = FileTrees.all(classes);
                made.forEach(path -> path.toFile().deleteOnExit());
            }
            return new CompiledEngine(className(source, classes, made), classes);
        } catch (IOException e) {
            throw new CannotRunException("cannot compile " + source + ": " + e);
        }
    }

    /** The engine is the class named after the file, in whatever package the file declares. */
    private static String className(Path source, Path classes, List<Path> made) {
        String simpleName = source.getFileName().toString().replaceFirst("\\.java$", "");
        for (Path file : made) {
            if (file.endsWith(simpleName + ".class")) {
                String name =
                        classes.relativize(file.resolveSibling(simpleName)).toString();
                return name.replace(File.separatorChar, '.');
            }
        }
        throw new CannotRunException(source + " must declare a class named " + simpleName);
    }
}
