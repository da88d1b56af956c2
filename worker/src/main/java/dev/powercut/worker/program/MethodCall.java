package dev.powercut.worker.program;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.worker.load.ClassPath;
import dev.powercut.worker.protocol.Job;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Calls one method of a test class on a directory. Its progress is the name of each step that begins.
 *
 * @param test such as {@code com.acme.QueueTest#addAndTake}
 * @param firstStep the number under which its first step is marked in the recording; with 0, none is
 */
public record MethodCall(String classPath, String test, String method, String directory, int firstStep)
        implements Job<String, MethodCall.Reply> {
    /** It knows JUnit, so it comes with the test's class path. */
    private static final String CALLER = "dev.powercut.runner.junit.TestMethods";

    /** The method that ends a test class's life in this worker. */
    public static final String AFTER_ALL = "@AfterAll";

    /** In place of a method: the class is only looked at. */
    public static final String LOOK = "@Look";

    private static final String OUR_CALLERS = "dev.powercut.runner.junit.(TestMethods|TestArguments|MarkedSteps|Steps)";
    private static final int MOST_FRAMES = 4;
    private static final Map<String, Method> CALLERS = new HashMap<>();

    /** Its result, or else the lines that tell what it threw. */
    public record Reply(String text, List<String> thrown) {}

    @Override
    public Reply run(Consumer<String> progress) throws ReflectiveOperationException {
        Method call = CALLERS.get(classPath);
        if (call == null) {
            ClassLoader loader = ClassPath.parse(classPath).loader();
            loader.setDefaultAssertionStatus(true);
            CannotRunException.refuseIf(
                    loader.getResource(CALLER.replace('.', '/') + ".class") == null,
                    "--test needs powercut-junit and JUnit on --class-path");
            call = loader.loadClass(CALLER)
                    .getDeclaredMethod("call", String.class, String.class, Path.class, int.class, Consumer.class);
            call.setAccessible(true);
            CALLERS.put(classPath, call);
        }
        Thread.currentThread().setContextClassLoader(call.getDeclaringClass().getClassLoader());
        try {
            return new Reply(
                    (String) call.invoke(null, test, method, Path.of(directory), firstStep, progress), List.of());
        } catch (InvocationTargetException e) {
            Throwable thrown = e;
            while (thrown instanceof InvocationTargetException) {
                thrown = requireNonNull(thrown.getCause());
            }
            if (thrown.getClass().getName().equals(CannotRunException.class.getName())) {
                throw new CannotRunException(String.valueOf(thrown.getMessage()), thrown);
            }
            return new Reply("", linesOf(thrown));
        }
    }

    /** The exception with the user's own frames, and its first cause. */
    private static List<String> linesOf(Throwable thrown) {
        List<String> lines = new ArrayList<>(List.of(thrown.toString()));
        Stream.of(thrown.getStackTrace())
                .filter(frame -> !frame.getClassName()
                        .matches("(java|jdk|sun|org\\.junit|dev\\.powercut\\.worker)\\..*|" + OUR_CALLERS))
                .limit(thrown.getCause() == null ? MOST_FRAMES : MOST_FRAMES - 1)
                .forEach(frame -> lines.add("  at " + frame));
        Stream.iterate(thrown.getCause(), Objects::nonNull, Throwable::getCause)
                .limit(20)
                .reduce((outer, inner) -> inner)
                .ifPresent(cause -> lines.add("caused by " + cause));
        return lines;
    }
}
