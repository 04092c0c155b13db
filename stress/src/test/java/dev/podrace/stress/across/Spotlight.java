package dev.podrace.stress.across;

import dev.podrace.model.assembly.Part;
import dev.podrace.model.component.Component;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.stress.node.Around;
import dev.podrace.stress.node.TestNode;
import java.util.function.Supplier;
import org.jetbrains.lincheck.util.AnalysisSectionsKt;

/**
 * Shows the model checker only what threads share. A pass's own code runs unobserved, since it
 * keeps nothing; observed, one run of two passes takes hundreds of milliseconds.
 *
 * <p>A call on a component, or on the plug-in over its pool, is observed in full. A call on another
 * port is one step, which the port's own harness justifies.
 */
final class Spotlight implements TestNode.Source {
  private final TestNode real;

  @SuppressWarnings("UnusedVariable") // The model checker may switch threads before each write.
  private volatile boolean switchPoint;

  Spotlight(TestNode real) {
    this.real = real;
  }

  @Override
  public <I, S> I objectOf(Part<I, S> part) {
    I object = real.get(part);
    Class<I> type = part.type();
    if (object instanceof Component || object instanceof NetworkPlugin) {
      return Around.wrap(type, object, (method, arguments, original) -> observe(original));
    }
    return Around.wrap(
        type,
        object,
        (method, arguments, original) -> {
          observe(() -> switchPoint = true);
          return original.get();
        });
  }

  private static Object observe(Supplier<Object> call) {
    return AnalysisSectionsKt.runOutsideIgnoredSection(call::get);
  }
}
