package dev.powercut.runner.junit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.powercut.oracle.CannotRunException;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.TestTag;

/** What Jupiter's annotations say of a test class. A project need not have Jupiter, and then they say nothing. */
final class Jupiter {
    private static final boolean IS_THERE = ReflectionSupport.tryToLoadClass(
                    "org.junit.jupiter.api.Test", Jupiter.class.getClassLoader())
            .toOptional()
            .isPresent();

    private Jupiter() {}

    /** The class, and the {@code @Nested} ones in it at any depth. A build tool selects only the outermost. */
    static Stream<Class<?>> withNested(Class<?> type) {
        Stream<Class<?>> inner = !IS_THERE
                ? Stream.empty()
                : ReflectionSupport.findNestedClasses(type, Jupiter::isNested).stream()
                        .filter(nested -> !nested.isAssignableFrom(type) && !type.isAssignableFrom(nested));
        return Stream.concat(Stream.of(type), inner.flatMap(Jupiter::withNested));
    }

    /** One of {@code org.junit.jupiter.api}. */
    static Optional<Class<? extends Annotation>> annotation(String name) {
        return ReflectionSupport.tryToLoadClass("org.junit.jupiter.api." + name, Jupiter.class.getClassLoader())
                .toOptional()
                .map(type -> type.asSubclass(Annotation.class));
    }

    static String displayNameOf(Method method) {
        return !IS_THERE
                ? method.getName()
                : AnnotationSupport.findAnnotation(method, DisplayName.class)
                        .map(DisplayName::value)
                        .filter(name -> !name.isBlank())
                        .orElse(method.getName());
    }

    /** Only Jupiter can run them. Without them, a test would fail in some strange way, or test something else. */
    static void requireNoExtensions(Class<?> testClass, Method method) {
        for (AnnotatedElement element : IS_THERE ? elementsOf(testClass, method) : List.<AnnotatedElement>of()) {
            Stream<Class<?>> registered = element instanceof Class<?> type
                    ? AnnotationSupport.findAnnotatedFields(type, RegisterExtension.class).stream()
                            .map(Field::getType)
                    : Stream.empty();
            Stream.concat(
                            registered,
                            extensionsOf(element).filter(each -> !ExecutionCondition.class.isAssignableFrom(each)))
                    .findFirst()
                    .ifPresent(extension -> {
                        throw new CannotRunException(
                                "a crash test cannot use the extension " + extension.getSimpleName()
                                        + ", since it does not run in Jupiter: move it to a class without");
                    });
        }
    }

    private static Stream<Class<?>> extensionsOf(AnnotatedElement element) {
        return AnnotationSupport.findRepeatableAnnotations(element, ExtendWith.class).stream()
                .flatMap(each -> Stream.of(each.value()));
    }

    /** The outermost class first, and the method last. */
    private static List<AnnotatedElement> elementsOf(Class<?> type, @Nullable Method method) {
        return Stream.<AnnotatedElement>concat(withEnclosing(type).stream(), Stream.ofNullable(method))
                .toList();
    }

    static Set<TestTag> tagsOf(Class<?> type, @Nullable Method method) {
        return !IS_THERE
                ? Set.of()
                : elementsOf(type, method).stream()
                        .flatMap(each -> AnnotationSupport.findRepeatableAnnotations(each, Tag.class).stream())
                        .map(Tag::value)
                        .filter(TestTag::isValid)
                        .map(TestTag::create)
                        .collect(toSet());
    }

    /** Why the class, or its method, is not to run. Each condition but {@code @Disabled} names its code in an {@code @ExtendWith}. */
    static Optional<String> reasonToSkip(
            Class<?> testClass, @Nullable Method method, ConfigurationParameters parameters) {
        Set<Class<?>> conditions = new LinkedHashSet<>();
        for (AnnotatedElement element : IS_THERE ? elementsOf(testClass, method) : List.<AnnotatedElement>of()) {
            TestContext context = element instanceof Class<?> type
                    ? new TestContext(type, null, parameters)
                    : new TestContext(testClass, method, parameters);
            Optional<Disabled> disabled = AnnotationSupport.findAnnotation(element, Disabled.class);
            if (disabled.isPresent() && isActive("org.junit.jupiter.engine.extension.DisabledCondition", parameters)) {
                return Optional.of(
                        disabled.get().value().isBlank()
                                ? context.name() + " is @Disabled"
                                : disabled.get().value());
            }
            extensionsOf(element)
                    .filter(each ->
                            ExecutionCondition.class.isAssignableFrom(each) && isActive(each.getName(), parameters))
                    .forEach(conditions::add);
            for (Class<?> condition : conditions) {
                ConditionEvaluationResult result = ((ExecutionCondition) ReflectionSupport.newInstance(condition))
                        .evaluateExecutionCondition(context.asExtensionContext());
                if (result.isDisabled()) {
                    return Optional.of(result.getReason().orElse("disabled by " + condition.getSimpleName()));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isActive(String condition, ConfigurationParameters parameters) {
        return Stream.of(parameters
                        .get("junit.jupiter.conditions.deactivate")
                        .orElse("")
                        .split(",", -1))
                .noneMatch(pattern ->
                        condition.matches(Pattern.quote(pattern.strip()).replace("*", "\\E.+\\Q")));
    }

    /** The outermost first. */
    static List<Class<?>> withEnclosing(Class<?> type) {

        List<Class<?>> classes = new ArrayList<>(isNested(type) ? withEnclosing(type.getEnclosingClass()) : List.of());
        classes.add(type);
        return classes;
    }

    private static boolean isNested(Class<?> type) {
        return IS_THERE
                && type.isMemberClass()
                && ModifierSupport.isNotStatic(type)
                && AnnotationSupport.isAnnotated(type, Nested.class);
    }

    /** What a condition may ask about a class or its test. It is a proxy, since each release of Jupiter adds to the interface. */
    private record TestContext(Class<?> type, @Nullable Method test, ConfigurationParameters parameters)
            implements InvocationHandler {
        String name() {
            return test == null ? type.getSimpleName() : test.getName();
        }

        private Object newInstance() throws IOException, ReflectiveOperationException {
            Object instance = null;
            try (TestArguments arguments = new TestArguments(null, null, true)) {
                for (Class<?> each : withEnclosing(type)) {
                    instance = arguments.construct(each, instance);
                }
            }
            return requireNonNull(instance);
        }

        ExtensionContext asExtensionContext() {
            return (ExtensionContext) Proxy.newProxyInstance(
                    ExtensionContext.class.getClassLoader(), new Class<?>[] {ExtensionContext.class}, this);
        }

        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            return switch (method.getName()) {
                case "getElement" -> Optional.of(test == null ? type : test);
                case "getTestClass" -> Optional.of(type);
                case "getTestMethod" -> Optional.ofNullable(test);
                case "getTestInstance" -> test == null ? Optional.empty() : Optional.of(newInstance());
                case "getParent", "getTestInstances", "getTestInstanceLifecycle" -> Optional.empty();
                case "getRoot" -> proxy;
                case "getEnclosingTestClasses" ->
                    withEnclosing(type).stream().filter(each -> each != type).toList();
                case "getDisplayName", "toString" -> name();
                case "getTags" ->
                    tagsOf(type, test).stream().map(TestTag::getName).collect(toSet());
                case "getConfigurationParameter" ->
                    arguments.length == 1 ? parameters.get((String) arguments[0]) : byDefault(proxy, method, arguments);
                default -> byDefault(proxy, method, arguments);
            };
        }

        private Object byDefault(Object proxy, Method method, Object[] arguments) throws Throwable {
            if (!method.isDefault()) {
                throw new CannotRunException("a condition on " + type.getSimpleName() + " calls ExtensionContext."
                        + method.getName() + ", which only Jupiter's own tests have");
            }
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
    }
}
