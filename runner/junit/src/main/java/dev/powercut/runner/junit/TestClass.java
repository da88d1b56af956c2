package dev.powercut.runner.junit;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/** The life cycle that Jupiter's annotations give one class. They are named as text, since a project need not have them. */
final class TestClass {
    final Class<?> type;
    final List<Method> beforeAll;
    final List<Method> beforeEach;
    final List<Method> afterEach;
    final List<Method> afterAll;
    private final List<Field> temporary;

    TestClass(Class<?> type) {
        this.type = type;
        beforeAll = methods("BeforeAll", HierarchyTraversalMode.TOP_DOWN);
        beforeEach = methods("BeforeEach", HierarchyTraversalMode.TOP_DOWN);
        afterEach = methods("AfterEach", HierarchyTraversalMode.BOTTOM_UP);
        afterAll = methods("AfterAll", HierarchyTraversalMode.BOTTOM_UP);
        temporary = ReflectionSupport.findFields(type, TestClass::isTemporary, HierarchyTraversalMode.TOP_DOWN);
    }

    private List<Method> methods(String annotation, HierarchyTraversalMode order) {
        return ReflectionSupport.findMethods(type, method -> has(method, annotation), order);
    }

    static boolean isTemporary(AnnotatedElement element) {
        return has(element, "io.TempDir");
    }

    private static boolean has(AnnotatedElement element, String annotation) {
        return element.getAnnotations().length > 0
                && Jupiter.annotation(annotation)
                        .filter(each -> AnnotationSupport.isAnnotated(element, each))
                        .isPresent();
    }

    boolean hasOneInstance() {
        return Jupiter.annotation("TestInstance")
                .flatMap(each -> AnnotationSupport.findAnnotation(type, each))
                .filter(found -> Elements.valueOf(found, "value").toString().equals("PER_CLASS"))
                .isPresent();
    }

    /** The fields with {@code @TempDir}. */
    List<Field> temporaryDirectories(boolean isStatic) {
        return temporary.stream()
                .filter(field -> ModifierSupport.isStatic(field) == isStatic)
                .toList();
    }
}
