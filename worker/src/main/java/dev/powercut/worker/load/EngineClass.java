package dev.powercut.worker.load;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.oracle.CannotRunException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An engine that is a Java class, by its constructor. */
record EngineClass(Constructor<? extends KeyValueEngine> constructor) {
    static EngineClass of(EngineSpec spec) {
        Class<? extends KeyValueEngine> type = spec.classPath().load(name(spec), KeyValueEngine.class);
        Constructor<? extends KeyValueEngine> found = find(type, Path.class, Map.class);
        if (found == null) {
            found = find(type, Path.class);
        }
        if (found == null || Modifier.isAbstract(type.getModifiers())) {
            throw new CannotRunException(type.getName()
                    + " must be a concrete class with a public constructor (Path dir)"
                    + " or (Path dir, Map<String, String> settings)");
        }
        if (found.getParameterCount() == 1 && !spec.settings().isEmpty()) {
            throw new CannotRunException(
                    "--set needs a constructor (Path dir, Map<String, String> settings) in " + type.getName());
        }
        found.setAccessible(true); // The class itself need not be public.
        return new EngineClass(found);
    }

    private static String name(EngineSpec spec) {
        String engine = spec.engine();
        BuiltIn builtIn = BuiltIn.named(engine);
        if (builtIn == null) {
            if (spec.classPath().isEmpty() && !engine.contains(".")) {
                throw new CannotRunException("unknown engine '" + engine + "': give " + EngineSpec.CHOICES);
            }
            return engine;
        }
        if (builtIn.library != null && !builtIn.library.isOn(spec.classPath())) {
            throw new CannotRunException(
                    "--engine " + engine + " needs " + builtIn.library.coordinates() + " on --class-path");
        }
        return builtIn.className;
    }

    private static @Nullable Constructor<? extends KeyValueEngine> find(
            Class<? extends KeyValueEngine> type, Class<?>... parameters) {
        try {
            return type.getConstructor(parameters);
        } catch (NoSuchMethodException e) {
            return null;
        } catch (LinkageError e) {
            throw new CannotRunException("cannot load " + type.getName() + ": " + e);
        }
    }

    void initialize() throws ClassNotFoundException {
        Class<?> type = constructor.getDeclaringClass();
        // Libraries look for their plug-ins here, at the open and long after it.
        Thread.currentThread().setContextClassLoader(type.getClassLoader());
        Class.forName(type.getName(), true, type.getClassLoader());
    }

    /** Throws what the constructor throws. */
    KeyValueEngine construct(Path dir, Map<String, String> settings) throws Exception {
        try {
            return constructor.getParameterCount() == 1
                    ? constructor.newInstance(dir)
                    : constructor.newInstance(dir, new TreeMap<>(settings));
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception exception ? exception : e;
        }
    }
}
