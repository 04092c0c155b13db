package dev.podrace.stress.meeting;

import dev.podrace.model.assembly.Part;
import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.node.Around;
import dev.podrace.stress.node.IdleHost;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicBoolean;

/** A twin of any component: while one thread writes it, the others' reads find it empty. */
public final class Flicker {
  private Flicker() {}

  /** Returns the twin, which is right on one thread. {@code gap} holds each write open. */
  public static <I> I around(Part<I, ?> part, I real, Footprints footprints, Runnable gap) {
    AtomicBoolean writing = new AtomicBoolean();
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (!footprints.writes(new Access(part.name(), method.getName()))) {
            I seen =
                writing.get()
                    ? part.create(new Part.Context(Concurrency.LOCK_FREE, new IdleHost()))
                    : real;
            return Around.invoke(method, seen, arguments);
          }
          writing.set(true);
          gap.run();
          try {
            return Around.invoke(method, real, arguments);
          } finally {
            writing.set(false);
          }
        };
    Class<I> type = part.type();
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
