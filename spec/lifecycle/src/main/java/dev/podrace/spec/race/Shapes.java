package dev.podrace.spec.race;

import dev.podrace.model.pod.PodManifest;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.scenario.Order;
import dev.podrace.spec.scenario.Ordered;
import dev.podrace.spec.world.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Small pods that between them have every pair of {@link Feature}s. Each meets every fault. */
final class Shapes {
  private static final int MOST_FEATURES = 4;

  /** What needs a setting of its own, or keeps a pod from ever running. */
  private static final Set<Disturbance> LEFT_OUT =
      EnumSet.of(
          Disturbance.MISSING_IMAGE,
          Disturbance.MISSING_CONFIG,
          Disturbance.IP_LOOK_UP_OUTAGE,
          Disturbance.VOLUME_FAULT,
          Disturbance.RUNTIME_OUTAGE,
          Disturbance.POD_CREATION,
          Disturbance.MANIFEST_EDIT,
          Disturbance.NAMESAKE);

  /** Each is a special case of a failed call on any port, or repeats a crash. */
  private static final Set<Disturbance> IMPLIED =
      EnumSet.of(
          Disturbance.SET_UP_FAULT,
          Disturbance.RUNTIME_FAULT,
          Disturbance.STOP_FAULT,
          Disturbance.REMOVAL_FAULT,
          Disturbance.TEAR_DOWN_FAULT,
          Disturbance.CRASH_LOOP);

  private Shapes() {}

  static List<Survey> all() {
    return covering().stream().map(Shapes::surveyOf).toList();
  }

  /**
   * Starts each pod from a pair that is missing, and adds the features that bring most new pairs.
   */
  static List<Set<Feature>> covering() {
    Set<Set<Feature>> missing = new LinkedHashSet<>();
    for (Feature one : Feature.values()) {
      Stream.of(Feature.values())
          .filter(one::goesWith)
          .forEach(other -> missing.add(EnumSet.of(one, other)));
    }
    List<Set<Feature>> shapes = new ArrayList<>();
    while (!missing.isEmpty()) {
      Set<Feature> shape = EnumSet.copyOf(missing.iterator().next());
      ToLongFunction<Feature> gain =
          next -> shape.stream().filter(each -> missing.contains(EnumSet.of(each, next))).count();
      for (int size = shape.size(); size < MOST_FEATURES; size++) {
        Stream.of(Feature.values())
            .filter(next -> shape.stream().allMatch(next::goesWith) && gain.applyAsLong(next) > 0)
            .max(Comparator.comparingLong(gain))
            .ifPresent(shape::add);
      }
      missing.removeIf(shape::containsAll);
      shapes.add(shape);
    }
    return shapes;
  }

  private static Survey surveyOf(Set<Feature> features) {
    List<String> words = features.stream().map(Words::of).toList();
    PodManifest pod = Feature.podWith(features);
    NodeScenario empty = new NodeScenario("The pod web has just been given to the node.");
    NodeScenario scenario =
        (features.contains(Feature.STATIC) ? empty.staticPod(pod) : empty.pod(pod))
            .coarse()
            .countingGenerations()
            .allow(
                1,
                Stream.of(Disturbance.values())
                    .filter(each -> !LEFT_OUT.contains(each) && !IMPLIED.contains(each))
                    .toArray(Disturbance[]::new))
            .goals(Goals::containersBecomeReady);
    return new Survey(
        "shape-" + String.join("-", words).replace(" ", ""),
        "Any fault in a pod with: " + String.join(", ", words),
        new Ordered(scenario, Order.FIXED));
  }
}
