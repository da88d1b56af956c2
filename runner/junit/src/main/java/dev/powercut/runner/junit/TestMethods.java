package dev.powercut.runner.junit;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.worker.program.MethodCall;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Calls the methods of a {@link CrashTest} as Jupiter would call a test: on a new instance, within the instances of the
 * classes that enclose it, and between the methods of its life cycle.
 */
final class TestMethods {
    /** By test. Their {@code @AfterAll} methods are still to come. */
    private static final Map<String, TestMethods> LIVING = new HashMap<>();

    /** The outermost first. */
    private final List<TestClass> classes;

    private final Map<String, Target> targets = new HashMap<>();
    private final TestArguments lasting;
    private final boolean takesTheDirectory;
    private final Map<TestClass, Object> shared = new HashMap<>();
    private int begun;

    /** A method, and which of the classes has it. */
    private record Target(Method method, int depth) {}

    /** What is wrong with the declaration throws {@link CannotRunException}. */
    TestMethods(Class<?> type, String test) {
        classes = Jupiter.withEnclosing(type).stream().map(TestClass::new).toList();
        List<Class<?>> parameters = List.of(find(test).method.getParameterTypes());
        refuseIf(!parameters.contains(Steps.class), test + "() needs a parameter of the type Steps");
        takesTheDirectory = parameters.contains(Path.class);
        lasting = new TestArguments(null, null, true);
    }

    /** See {@link MethodCall}, which finds it by name. */
    static synchronized String call(String test, String method, Path directory, int firstStep, Consumer<String> names)
            throws Exception {
        if (method.equals(MethodCall.AFTER_ALL)) {
            TestMethods living = LIVING.remove(test);
            if (living != null) {
                living.afterAll();
            }
            return "";
        }
        TestMethods methods = LIVING.get(test);
        if (methods == null) {
            int hash = test.indexOf('#');
            methods = new TestMethods(
                    Class.forName(test.substring(0, hash), false, TestMethods.class.getClassLoader()),
                    test.substring(hash + 1));
            LIVING.put(test, methods);
        }
        if (method.equals(MethodCall.LOOK)) {
            return "";
        }
        Target target = methods.find(method);
        Steps steps = new MarkedSteps(firstStep, names);
        try (TestArguments arguments = new TestArguments(directory, steps, methods.takesTheDirectory)) {
            return methods.callWithin(
                    new ArrayList<>(),
                    instances -> {
                        Callable<String> call =
                                () -> ResultText.of(arguments.invoke(target.method, instances.get(target.depth), true));
                        return List.of(target.method.getParameterTypes()).contains(Steps.class)
                                ? call.call()
                                : steps.call(method + "()", call);
                    },
                    arguments);
        }
    }

    /** Throws unless there is one such method, which can be called. */
    void require(String name) {
        TestArguments.requireKnown(find(name).method);
    }

    private Target find(String name) {
        for (int depth = classes.size() - 1; depth >= 0 && !targets.containsKey(name); depth--) {
            Class<?> type = classes.get(depth).type;
            List<Method> found = ReflectionSupport.findMethods(
                    type, each -> each.getName().equals(name) && !each.isSynthetic(), HierarchyTraversalMode.BOTTOM_UP);
            refuseIf(found.size() > 1, type.getSimpleName() + " has several methods called " + name + ": rename one");
            if (!found.isEmpty()) {
                targets.put(name, new Target(found.get(0), depth));
            }
        }
        Target target = targets.get(name);
        if (target == null) {
            throw new CannotRunException(
                    classes.get(classes.size() - 1).type.getSimpleName() + " has no method called " + name);
        }
        return target;
    }

    private interface Body {
        String runOn(List<Object> instances) throws Exception;
    }

    /** Enters the next class, or runs the body if there is none. */
    private String callWithin(List<Object> instances, Body body, TestArguments arguments) throws Exception {
        if (instances.size() == classes.size()) {
            return body.runOn(instances);
        }
        TestClass type = classes.get(instances.size());
        Object outer = instances.isEmpty() ? null : instances.get(instances.size() - 1);
        if (begun == instances.size()) {
            if (type.hasOneInstance()) {
                shared.put(type, lasting.construct(type.type, outer));
            }
            lasting.fill(type.temporaryDirectories(true), null);
            lasting.invokeAll(type.beforeAll, shared.get(type));
            begun++;
        }
        Object instance = shared.containsKey(type) ? shared.get(type) : arguments.construct(type.type, outer);
        instances.add(instance);
        arguments.fill(type.temporaryDirectories(false), instance);
        AutoCloseable afterEach = () -> arguments.invokeAll(type.afterEach, instance);
        try (afterEach) {
            arguments.invokeAll(type.beforeEach, instance);
            return callWithin(instances, body, arguments);
        }
    }

    private void afterAll() throws Exception {
        try (lasting) {
            while (begun > 0) {
                TestClass type = classes.get(--begun);
                lasting.invokeAll(type.afterAll, shared.get(type));
            }
        }
    }
}
