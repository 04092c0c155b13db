package dev.podrace.spec.release;

import dev.podrace.model.assembly.Overrides;
import dev.podrace.model.cell.Lists;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.SubstitutedNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which kubelet a search or a test stands for: the shipped one with a release's {@link Trait}s. */
public enum Profile {
  /** The shipped code, untouched. */
  SHIPPED(0),
  KUBELET_1_29(29),
  KUBELET_1_30(30),
  KUBELET_1_31(31),
  KUBELET_1_32(32),
  KUBELET_1_33(33),
  KUBELET_1_34(34);

  private final int minor;

  Profile(int minor) {
    this.minor = minor;
  }

  /** Returns the profiles of real kubelets, oldest first. */
  public static List<Profile> releases() {
    return Lists.without(List.of(values()), SHIPPED::equals);
  }

  /** Finds a profile by its label, or by a version as a node reports it, such as v1.31.4-eks-1. */
  public static Optional<Profile> named(String name) {
    String label = name.replaceFirst("^v?(1\\.\\d+)(\\.\\d+([-+].*)?)?$", "$1");
    return Stream.of(values()).filter(each -> each.label().equals(label)).findAny();
  }

  /** Returns the name that the command line uses. */
  public String label() {
    return this == SHIPPED ? "shipped" : "1." + minor;
  }

  /** Returns all in which this kubelet differs from the shipped one. */
  public List<Trait> traits() {
    return Stream.of(Trait.values()).filter(this::has).toList();
  }

  /** Says whether this kubelet has the trait. */
  public boolean has(Trait trait) {
    return trait.isIn(minor);
  }

  /** Returns the scenario with this kubelet in it. */
  public NodeScenario applyTo(NodeScenario shipped) {
    return shipped
        .substitute(this::install)
        .with(Bound.given("the kubelet is " + label() + ", as far as podrace models it"));
  }

  /** Returns what makes a kubelet on threads this one, for one of its lives. */
  public Overrides onThreads() {
    ThreadedNode node = new ThreadedNode();
    install(node);
    return node.seams();
  }

  private void install(SubstitutedNode node) {
    traits().forEach(trait -> trait.install(node));
  }
}
