package dev.podrace.stress.soak;

import dev.podrace.model.port.PortException;
import dev.podrace.stress.node.Around;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Fails one call in fifty, half of them after the call has taken effect. */
final class Faults implements Around {
  private static final int ODDS = 100;

  private final Random random;
  private final AtomicLong injected = new AtomicLong();

  Faults(long seed) {
    this.random = new Random(seed);
  }

  long injected() {
    return injected.get();
  }

  @Override
  public Object call(String method, List<Object> arguments, Supplier<Object> original) {
    int draw = random.nextInt(ODDS);
    if (draw > 1 || method.matches("on[A-Z].*")) { // Setting a listener cannot fail.
      return original.get();
    }
    if (draw == 1) {
      Object unused = original.get();
    }
    injected.incrementAndGet();
    throw new PortException("an injected failure of " + method);
  }
}
