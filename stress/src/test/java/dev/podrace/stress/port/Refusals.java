package dev.podrace.stress.port;

import dev.podrace.model.port.PortException;
import java.util.function.Supplier;

/** Turns a port's refusal into a result. Lincheck would compare only the exception's class. */
final class Refusals {
  private Refusals() {}

  static Object orRefusal(Supplier<?> request) {
    try {
      return request.get();
    } catch (PortException e) {
      return e.kind();
    }
  }

  static Object acceptance(Runnable request) {
    try {
      request.run();
      return "accepted";
    } catch (PortException e) {
      return e.kind();
    }
  }

  /** For specifications: refuses a request unless its condition holds. */
  static void require(boolean condition, PortException.Kind otherwise) {
    if (!condition) {
      throw new PortException(otherwise, "refused");
    }
  }
}
