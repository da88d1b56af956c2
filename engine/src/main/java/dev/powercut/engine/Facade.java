package dev.powercut.engine;

import dev.powercut.engine.api.KeyValueEngine;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes an engine whose optional interfaces are known only at run time, so that callers can use {@code instanceof}. */
public final class Facade {
    private Facade() {}

    /** Returns an engine that implements just {@code interfaces}, which include {@link KeyValueEngine}. */
    public static KeyValueEngine of(Collection<Class<?>> interfaces, InvocationHandler handler) {
        return (KeyValueEngine) Proxy.newProxyInstance(
                KeyValueEngine.class.getClassLoader(), interfaces.toArray(new Class<?>[0]), handler);
    }

    /** Calls {@code method}, and throws what it throws. */
    public static @Nullable Object forward(Object target, Method method, Object @Nullable [] arguments)
            throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    /** Returns the interfaces of our API that {@code type} implements. */
    public static Set<Class<?>> apiOf(Class<?> type) {
        Set<Class<?>> api = new LinkedHashSet<>();
        if (type.isInterface() && type.getPackageName().equals(KeyValueEngine.class.getPackageName())) {
            api.add(type);
        }
        for (Class<?> parent : type.getInterfaces()) {
            api.addAll(apiOf(parent));
        }
        if (type.getSuperclass() != null) {
            api.addAll(apiOf(type.getSuperclass()));
        }
        return api;
    }
}
