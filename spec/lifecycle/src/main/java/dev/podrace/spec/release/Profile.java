package dev.podrace.spec.release;

import dev.podrace.model.assembly.Overrides;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.SubstitutedNode;
import java.util.List;
import java.util.function.Consumer;

/** Which kubelet a search or a test stands for: a list of substitutes over the shipped one. */
public enum Profile {
  /** The shipped code, untouched. */
  SHIPPED("shipped", List.of()),
  /** The shipped code with what recordings of kubelet 1.34.3 show of its bugs and oddities. */
  KUBELET_1_34(
      "1.34",
      List.of(
          // These three store a status of their own, which the later ones must not take for a
          // restart's.
          Kubelet134Oddities::reportsOnRefusedPods,
          Kubelet134Oddities::finalisesByAnOldCopy,
          Kubelet134::rerunsWhatHasVanished,
          Kubelet134Oddities::publishesTheEndEarly,
          Kubelet134Oddities::keepsWaitingReasons,
          Kubelet134Oddities::purgesInitContainers,
          Kubelet134::takesNoProbeWorkerForNoProbe,
          Kubelet134::publishesInitialReadiness,
          Kubelet134::publishesInitialStartup,
          Kubelet134::forgetsTheAddress,
          Kubelet134::forgetsOwedHooks,
          Kubelet134::keepsTheFirstGracePeriod,
          CollectContainers::addTo));

  private final String label;

  @SuppressWarnings(
      "ImmutableEnumChecker") // The list is immutable, and its substitutes have no state.
  private final List<Consumer<SubstitutedNode>> substitutes;

  Profile(String label, List<Consumer<SubstitutedNode>> substitutes) {
    this.label = label;
    this.substitutes = substitutes;
  }

  /** Returns the name that the command line uses. */
  public String label() {
    return label;
  }

  /** Returns the scenario with this kubelet in it. */
  public NodeScenario applyTo(NodeScenario shipped) {
    return shipped.substitute(this::install);
  }

  /** Returns what makes a kubelet on threads this one, for one of its lives. */
  public Overrides onThreads() {
    ThreadedNode node = new ThreadedNode();
    install(node);
    return node.seams();
  }

  private void install(SubstitutedNode node) {
    substitutes.forEach(substitute -> substitute.accept(node));
  }
}
