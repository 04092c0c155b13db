package dev.podrace.model.controlplane;

import dev.podrace.model.api.View;
import dev.podrace.model.port.PortException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/** Ports whose calls fail. */
public final class Flaky {
  private Flaky() {}

  /** Like the other, where {@code method} may also be the simple name of a patch's class. */
  @SuppressWarnings("unchecked") // A class literal cannot name View<T>.
  public static <T> View<T> once(View<T> real, String method, boolean takesEffect) {
    return once(View.class, real, method, takesEffect);
  }

  /** Returns the port, except that the first call of the method fails, after or without effect. */
  public static <I> I once(Class<I> type, I real, String method, boolean takesEffect) {
    boolean[] struck = {false};
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, called, arguments) -> {
              boolean strikes =
                  !struck[0]
                      && (called.getName().equals(method)
                          || (called.getName().equals("patch")
                              && arguments[1].getClass().getSimpleName().equals(method)));
              struck[0] |= strikes;
              try {
                Object reply = !strikes || takesEffect ? called.invoke(real, arguments) : null;
                if (strikes) {
                  throw new PortException("unavailable");
                }
                return reply;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
