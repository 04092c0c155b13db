package dev.podrace.spec.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.Reading;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Verdict;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.world.Effort;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A step of one pod's passes depends on no slot of another pod. */
class IndependenceTest {
  private static final List<String> PODS = List.of("left", "right");

  private static final PodSpec SPEC =
      PodSpec.of(
              Container.of("app", "example/app")
                  .withProbe(ProbeType.READINESS, Probe.DEFAULT)
                  .withHook(HookType.PRE_STOP))
          .withVolumes("data");

  /**
   * What the pods of a node really have in common: the pool of addresses, the images, and the list
   * of open watches.
   */
  private static final Set<String> COMMON = Set.of("network", "images", "recorder", "(watches)");

  @Test
  void aPodsPassesReadOnlyItsOwnSlots() {
    List<Reading> readings = readingsOfTwoPods();

    assertThat(readings)
        .extracting(Reading::variable)
        .contains(
            "workers",
            "statuses",
            "cache",
            "back-offs",
            "probe results",
            "readiness",
            "api",
            "engine",
            "volumes");
    assertThat(readings.stream().filter(IndependenceTest::crossesPods)).isEmpty();
  }

  private static List<Reading> readingsOfTwoPods() {
    NodeScenario scenario =
        new NodeScenario("")
            .withoutRules()
            .coarse()
            .pod(PodManifest.of("left", SPEC))
            .pod(PodManifest.of("right", SPEC))
            .allow(
                2,
                Disturbance.DELETION,
                Disturbance.CRASH,
                Disturbance.IGNORED_STOP,
                Disturbance.PROBE_FAILURE);
    Model model = Order.CALM.narrow(scenario.build(Effort.DEFAULT)).model();
    assertThat(new Search(model).run().verdict()).isEqualTo(Verdict.HOLDS);
    return model.readings().stream().filter(each -> podIn(each.actor()).isPresent()).toList();
  }

  private static boolean crossesPods(Reading reading) {
    String slot = reading.key().map(Object::toString).orElse(reading.variable());
    return !COMMON.contains(slot) && !podIn(slot).equals(podIn(reading.actor()));
  }

  private static Optional<String> podIn(String text) {
    return PODS.stream().filter(text::contains).findAny();
  }
}
