package dev.podrace.model;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.port.EventRecorder;
import dev.podrace.model.port.PortException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/**
 * Passes are checked against {@link PortException} alone, so a user's port may throw nothing else.
 */
final class PortGuard {
  private static final System.Logger LOG = System.getLogger(Kubelet.class.getName());

  private PortGuard() {}

  /** Returns a port whose other exceptions, and null replies, count as failed calls. */
  static <T> T around(Class<T> type, T port) {
    requireNonNull(port, type.getSimpleName());
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              Object reply;
              try {
                reply = method.invoke(port, arguments);
              } catch (InvocationTargetException e) {
                throw translate(requireNonNull(e.getCause()));
              }
              if (reply == null && method.getReturnType() != void.class) {
                throw new PortException(
                    type.getSimpleName() + "." + method.getName() + " returned null");
              }
              return reply;
            }));
  }

  /** Returns a recorder that drops an event on which the given one throws. */
  static EventRecorder around(EventRecorder recorder) {
    requireNonNull(recorder, "EventRecorder");
    return event -> {
      try {
        recorder.record(event);
      } catch (Throwable e) {
        LOG.log(System.Logger.Level.WARNING, () -> "The event recorder threw on " + event, e);
      }
    };
  }

  private static Throwable translate(Throwable thrown) {
    return thrown instanceof PortException
        ? thrown
        : new PortException(thrown.toString()).initCause(thrown);
  }
}
