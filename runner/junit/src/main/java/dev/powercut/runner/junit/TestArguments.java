package dev.powercut.runner.junit;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.runner.process.Workspace;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a crash test's methods and fields what they ask for. Closing it removes their temporary directories. */
final class TestArguments implements Closeable {
    private final @Nullable Path directory;
    private final @Nullable Steps steps;
    private final List<Path> temporary = new ArrayList<>();
    private boolean isDirectoryTaken;

    /**
     * @param directory null for what outlasts a call, such as {@code @BeforeAll}
     * @param isDirectoryTaken if not, the first {@code @TempDir} is the directory
     */
    TestArguments(@Nullable Path directory, @Nullable Steps steps, boolean isDirectoryTaken) {
        this.directory = directory;
        this.steps = steps;
        this.isDirectoryTaken = isDirectoryTaken;
    }

    static void requireKnown(Executable method) {
        Stream.of(method.getParameters()).forEach(TestArguments::requireKnown);
    }

    private static void requireKnown(Parameter parameter) {
        refuseIf(
                !List.of(Path.class, File.class, Steps.class).contains(parameter.getType()),
                parameter.getDeclaringExecutable().getName() + "() takes a "
                        + parameter.getType().getSimpleName() + ", but a crash test has only a Path and Steps to give");
    }

    Object construct(Class<?> type, @Nullable Object outer) throws IOException, ReflectiveOperationException {
        Constructor<?> constructor = Stream.of(type.getDeclaredConstructors())
                .min(Comparator.comparingInt(Constructor::getParameterCount))
                .orElseThrow();
        List<Object> values = new ArrayList<>(outer == null ? List.of() : List.of(outer));
        addValues(constructor, values, false);
        return constructor.newInstance(values.toArray());
    }

    /** With {@code isTarget}, the first path is the directory even if it is called temporary. */
    @Nullable
    Object invoke(Method method, @Nullable Object instance, boolean isTarget)
            throws IOException, ReflectiveOperationException {
        List<Object> values = new ArrayList<>();
        addValues(method, values, isTarget);
        return method.invoke(instance, values.toArray());
    }

    void invokeAll(List<Method> methods, @Nullable Object instance) throws IOException, ReflectiveOperationException {
        for (Method method : methods) {
            invoke(method, instance, false);
        }
    }

    void fill(List<Field> fields, @Nullable Object instance) throws IOException, IllegalAccessException {
        for (Field field : fields) {
            field.setAccessible(true);
            field.set(instance, as(field.getType(), temporaryDirectory()));
        }
    }

    private void addValues(Executable method, List<Object> values, boolean isTarget) throws IOException {
        method.setAccessible(true);
        Parameter[] parameters = method.getParameters();
        boolean hasPath = false;
        while (values.size() < parameters.length) {
            Parameter parameter = parameters[values.size()];
            requireKnown(parameter);
            boolean isSteps = parameter.getType() == Steps.class;
            if (TestClass.isTemporary(parameter) && (hasPath || !isTarget)) {
                values.add(as(parameter.getType(), temporaryDirectory()));
            } else if (directory == null || steps == null) {
                throw new CannotRunException(method.getName() + "() runs once for many directories, so it gets none");
            } else {
                values.add(isSteps ? steps : as(parameter.getType(), directory));
                hasPath |= !isSteps;
            }
        }
    }

    private Path temporaryDirectory() throws IOException {
        if (!isDirectoryTaken && directory != null) {
            isDirectoryTaken = true;
            return directory;
        }
        temporary.add(Files.createTempDirectory("junit"));
        return temporary.get(temporary.size() - 1);
    }

    private static Object as(Class<?> type, Path path) {
        return type == File.class ? path.toFile() : path;
    }

    @Override
    public void close() {
        temporary.forEach(Workspace::discard);
    }
}
