package dev.podrace.stress.across;

import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.stress.meeting.Activity;
import dev.podrace.stress.meeting.Footprints;
import dev.podrace.stress.meeting.Tap;
import java.util.function.Supplier;
import org.jetbrains.lincheck.util.AnalysisSectionsKt;

/**
 * Shows the model checker only the calls that conflict. It has no reduction of its own, and all the
 * rest commutes with whatever the other threads do: a pass's own code, a call on a part that they
 * leave alone, and a read of a part that they only read.
 */
final class Spotlight {
  /** Where the model checker may switch threads. */
  enum Grain {
    /**
     * At every access inside a component, or the plug-in over its pool. A call on another port is
     * one step, which the port's own harness justifies.
     */
    ACCESSES,
    /** Before each call, which the components' own harnesses justify. */
    CALLS
  }

  private final Grain grain;
  private final Footprints footprints;

  @SuppressWarnings("UnusedVariable") // The model checker may switch threads before each write.
  private volatile boolean switchPoint;

  Spotlight(Grain grain, Footprints footprints) {
    this.grain = grain;
    this.footprints = footprints;
  }

  Tap on(Activity activity) {
    return (part, access, original) -> {
      if (!footprints.conflicts(activity, access)) {
        return original.get();
      }
      if (grain == Grain.ACCESSES && (part.isComponent() || part.type() == NetworkPlugin.class)) {
        return observe(original);
      }
      observe(() -> switchPoint = true);
      return original.get();
    };
  }

  private static Object observe(Supplier<Object> call) {
    return AnalysisSectionsKt.runOutsideIgnoredSection(call::get);
  }
}
