package dev.powercut.runner.junit;

import static java.util.stream.Collectors.toSet;

import dev.powercut.oracle.CannotRunException;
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
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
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

    static Set<TestTag> tagsOf(Class<?> type) {
        return !IS_THERE
                ? Set.of()
                : withEnclosing(type).stream()
                        .flatMap(each -> AnnotationSupport.findRepeatableAnnotations(each, Tag.class).stream())
                        .map(Tag::value)
                        .filter(TestTag::isValid)
                        .map(TestTag::create)
                        .collect(toSet());
    }

    /** Why the class is not to run. Each condition but {@code @Disabled} names its code in an {@code @ExtendWith}. */
    static Optional<String> reasonToSkip(Class<?> testClass, ConfigurationParameters parameters) {
        Set<Class<?>> conditions = new LinkedHashSet<>();
        for (Class<?> type : IS_THERE ? withEnclosing(testClass) : List.<Class<?>>of()) {
            Optional<Disabled> disabled = AnnotationSupport.findAnnotation(type, Disabled.class);
            if (disabled.isPresent() && isActive("org.junit.jupiter.engine.extension.DisabledCondition", parameters)) {
                return Optional.of(
                        disabled.get().value().isBlank()
                                ? type.getSimpleName() + " is @Disabled"
                                : disabled.get().value());
            }
            for (ExtendWith extensions : AnnotationSupport.findRepeatableAnnotations(type, ExtendWith.class)) {
                conditions.addAll(List.of(extensions.value()));
            }
            conditions.removeIf(
                    each -> !ExecutionCondition.class.isAssignableFrom(each) || !isActive(each.getName(), parameters));
            for (Class<?> condition : conditions) {
                ConditionEvaluationResult result = ((ExecutionCondition) ReflectionSupport.newInstance(condition))
                        .evaluateExecutionCondition(new ClassContext(type, parameters).asExtensionContext());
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
    private static List<Class<?>> withEnclosing(Class<?> type) {

        List<Class<?>> classes = new ArrayList<>(isNested(type) ? withEnclosing(type.getEnclosingClass()) : List.of());
        classes.add(type);
        return classes;
    }

    private static boolean isNested(Class<?> type) {
        return type.isMemberClass()
                && ModifierSupport.isNotStatic(type)
                && AnnotationSupport.isAnnotated(type, Nested.class);
    }

    /** What a condition may ask about a class. It is a proxy, since each release of Jupiter adds to the interface. */
    private record ClassContext(Class<?> type, ConfigurationParameters parameters) implements InvocationHandler {
        ExtensionContext asExtensionContext() {
            return (ExtensionContext) Proxy.newProxyInstance(
                    ExtensionContext.class.getClassLoader(), new Class<?>[] {ExtensionContext.class}, this);
        }

        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            return switch (method.getName()) {
                case "getElement", "getTestClass" -> Optional.of(type);
                case "getParent", "getTestMethod", "getTestInstance", "getTestInstances", "getTestInstanceLifecycle" ->
                    Optional.empty();
                case "getRoot" -> proxy;
                case "getEnclosingTestClasses" ->
                    withEnclosing(type).stream().filter(each -> each != type).toList();
                case "getDisplayName", "toString" -> type.getSimpleName();
                case "getTags" -> tagsOf(type).stream().map(TestTag::getName).collect(toSet());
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
