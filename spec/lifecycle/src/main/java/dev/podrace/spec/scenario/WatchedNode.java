package dev.podrace.spec.scenario;

import dev.podrace.explorer.Step;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.spec.world.Grain;
import dev.podrace.spec.world.Narrator;
import java.util.ArrayList;
import java.util.List;

/** A node as it matters to those who see only its API objects. */
public final class WatchedNode {
  private WatchedNode() {}

  /** Returns a scenario with no pods and no rules, in which only the workers are at full grain. */
  public static NodeScenario scenario() {
    return new NodeScenario("")
        .withoutRules()
        .with(
            Grain.ATOMIC_SYNC_LOOP,
            Grain.ATOMIC_RELIST,
            Grain.ATOMIC_STATUS_WRITE,
            Grain.ATOMIC_PROBES);
  }

  /** A watch shows no probe but the one that turns a verdict, so delays and thresholds can go. */
  public static PodSpec untimed(PodSpec spec) {
    Probe atOnce = Probe.DEFAULT.withFailureThreshold(1);
    return spec.mapContainers(
        container -> {
          Container changed = container;
          for (ProbeType type : container.probes().keySet()) {
            changed = changed.withProbe(type, atOnce);
          }
          return changed;
        });
  }

  /** Tells a run in the steps that bear on what the API shows, a line each. */
  public static List<String> tell(NodeScenario.Built built, List<Step> steps) {
    List<String> calls =
        List.of("startContainer", "beginStopContainer", "patchStatus", "deletePod");
    Narrator narrator = built.world().narrator();
    List<String> lines = new ArrayList<>();
    for (Step step : steps) {
      String actor = step.event().actor();
      boolean kubelet = built.node().isKubelet(actor);
      if (!kubelet || step.event().failed() || calls.contains(step.event().call().method())) {
        narrator
            .tell(step)
            .ifPresent(
                words -> lines.add((kubelet ? actor : narrator.laneOf(actor)) + ": " + words));
      }
    }
    return lines;
  }
}
