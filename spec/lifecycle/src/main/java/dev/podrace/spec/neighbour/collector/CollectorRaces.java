package dev.podrace.spec.neighbour.collector;

import dev.podrace.model.controlplane.collector.ObjectApi;
import dev.podrace.model.port.PortException;
import dev.podrace.spec.race.Race;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The collector's upstream bug. */
public final class CollectorRaces {
  public static final Race ORPHAN_PATCH_NOT_RETRIED =
      new Race(
          "gc-orphan-patch-not-retried",
          "A failed patch is not retried, and a pod that was to be orphaned is collected",
          List.of("kubernetes/kubernetes#46998", "kubernetes/kubernetes#47000"),
          "A user deletes an owner and asks that its dependents stay. The garbage collector must"
              + " patch the owner out of each dependent before it lets the owner go. One patch"
              + " fails and the error is lost, so the owner goes while a dependent still refers to"
              + " it. That dependent now looks like garbage, and is deleted.",
          "Any failure of a patch but NotFound keeps the finalizer, and the owner is tried again.",
          CollectorRules.FINALIZER_OUTLASTS_DEPENDENTS,
          new CollectorScenario(LosesPatchErrors::new),
          new CollectorScenario(UnaryOperator.identity()),
          Map.of());

  private CollectorRaces() {}

  private static final class LosesPatchErrors extends ForwardingObjectApi {
    LosesPatchErrors(ObjectApi real) {
      super(real);
    }

    @Override
    public void removeOwner(String dependent, String owner) {
      try {
        super.removeOwner(dependent, owner);
      } catch (PortException lost) {
        // The bug: the caller takes the patch to have worked.
      }
    }
  }
}
