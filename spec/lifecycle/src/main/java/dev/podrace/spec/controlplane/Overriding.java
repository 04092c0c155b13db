package dev.podrace.spec.controlplane;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.Function;

/** Replaces single methods of a controller's view or component. */
public final class Overriding {
  private Overriding() {}

  /** Returns the object, except that methods whose names match run {@code body}. */
  public static <I> I of(Class<I> type, I real, String methods, Function<Object[], Object> body) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, given) -> {
              try {
                return method.getName().matches(methods)
                    ? body.apply(given)
                    : method.invoke(real, given);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
