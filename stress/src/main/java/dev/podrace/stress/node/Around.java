package dev.podrace.stress.node;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Code that runs around every call on an interface, whatever methods that comes to have. */
@FunctionalInterface
public interface Around {
  /** Returns the reply. {@code original} makes the call that was asked for. */
  @Nullable Object call(String method, List<Object> arguments, Supplier<@Nullable Object> original);

  /** Returns {@code target} behind the given code. */
  static <T> T wrap(Class<T> type, T target, Around around) {
    InvocationHandler handler = new Handler(target, around);
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  /** Returns what {@link #wrap} was given. */
  static Object targetOf(Object wrapped) {
    return ((Handler) Proxy.getInvocationHandler(wrapped)).target;
  }

  /** Sends a proxy's calls through the code. */
  final class Handler implements InvocationHandler {
    private final Object target;
    private final Around around;

    private Handler(Object target, Around around) {
      this.target = target;
      this.around = around;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) {
      return around.call(
          method.getName(),
          arguments == null ? List.of() : Arrays.asList(arguments),
          () -> Around.invoke(method, target, arguments));
    }
  }

  /** Calls a method as if directly: what it throws is not wrapped. */
  static @Nullable Object invoke(Method method, Object target, Object @Nullable [] arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new LinkageError("components and ports are public", e);
    }
  }
}
