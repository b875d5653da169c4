package dev.pergola.jdbc;

import dev.pergola.PergolaException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Serves a JDBC interface from a class that does not implement it. The interfaces have some 700 methods, most of them
 * variants of each other or of no use here. A call goes to the public method with the same signature, or else to a rule
 * for a family of methods, or else is refused as not supported. This is also the one place that refuses calls on a closed
 * object, and that turns Pergola's failures into JDBC's.
 */
final class Facade<J, T extends Facade.Target> {
    private static final Object[] NO_ARGUMENTS = {};
    private static final Set<String> ALLOWED_WHEN_CLOSED =
            Set.of("close", "isClosed", "isValid", "abort", "free", "toString", "hashCode", "equals");

    interface Target {
        /** Throws if the object is closed. */
        default void checkOpen() throws SQLException {}

        /** What {@code unwrap} gives for a type that the facade does not have. */
        default @Nullable Object wrapped(Class<?> type) {
            return null;
        }
    }

    interface Call<T> {
        @Nullable
        Object on(T target, Object[] arguments) throws SQLException, ReflectiveOperationException;
    }

    private record Route<T>(@Nullable Call<T> call, boolean needsOpen) {}

    private final Class<J> api;
    private final Class<T> implementation;
    private final Function<Method, @Nullable Call<T>> rule;
    private final Map<Method, Route<T>> routes = new ConcurrentHashMap<>();

    Facade(Class<J> api, Class<T> implementation) {
        this(api, implementation, method -> null);
    }

    Facade(Class<J> api, Class<T> implementation, Function<Method, @Nullable Call<T>> rule) {
        this.api = api;
        this.implementation = implementation;
        this.rule = rule;
    }

    J of(T target) {
        InvocationHandler handler =
                (proxy, method, arguments) -> call(proxy, target, method, arguments == null ? NO_ARGUMENTS : arguments);
        return api.cast(Proxy.newProxyInstance(Facade.class.getClassLoader(), new Class<?>[] {api}, handler));
    }

    /** The call of a public method of the class, or null if it has none such. */
    static <T> @Nullable Call<T> method(Class<T> implementation, String name, Class<?>... parameters) {
        try {
            Method own = implementation.getMethod(name, parameters);
            own.setAccessible(true);
            return own::invoke;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    private @Nullable Object call(Object proxy, T target, Method method, Object[] arguments) throws Throwable {
        Route<T> route = routes.get(method);
        if (route == null) {
            route = routes.computeIfAbsent(method, this::routeOf);
        }
        try {
            if (route.needsOpen()) {
                target.checkOpen();
            }
            Call<T> call = route.call();
            return call == null ? callOnFacade(proxy, target, method, arguments) : call.on(target, arguments);
        } catch (InvocationTargetException | PergolaException e) {
            Throwable thrown = e instanceof InvocationTargetException wrapper ? wrapper.getTargetException() : e;
            throw thrown instanceof PergolaException failure ? SqlErrors.of(failure) : thrown;
        }
    }

    private Route<T> routeOf(Method method) {
        Call<T> call = null;
        if (method.getDeclaringClass() != Object.class) {
            call = method(implementation, method.getName(), method.getParameterTypes());
            call = call == null ? rule.apply(method) : call;
        }
        return new Route<>(call, !ALLOWED_WHEN_CLOSED.contains(method.getName()));
    }

    private @Nullable Object callOnFacade(Object proxy, T target, Method method, Object[] arguments) throws Throwable {
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            case "toString" -> target.toString();
            case "isWrapperFor" -> unwrap(proxy, target, (Class<?>) arguments[0]) != null;
            case "unwrap" -> {
                Object inner = unwrap(proxy, target, (Class<?>) arguments[0]);
                if (inner == null) {
                    throw SqlErrors.of(SqlErrors.BAD_ARGUMENT, "This object wraps no " + arguments[0] + ".");
                }
                yield inner;
            }
            default -> {
                if (!method.isDefault()) {
                    throw SqlErrors.unsupported(api.getSimpleName() + "." + method.getName());
                }
                yield InvocationHandler.invokeDefault(proxy, method, arguments);
            }
        };
    }

    private static @Nullable Object unwrap(Object proxy, Target target, Class<?> type) {
        return type.isInstance(proxy) ? proxy : target.wrapped(type);
    }
}
