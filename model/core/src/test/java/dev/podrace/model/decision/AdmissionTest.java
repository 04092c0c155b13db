package dev.podrace.model.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Resources;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  @Property(seed = "6", tries = 200)
  void aPodNeedsTheMostThatItAsksForAtOneTime(
      @ForAll @LongRange(max = 9) long first,
      @ForAll @LongRange(max = 9) long sidecar,
      @ForAll @LongRange(max = 9) long second,
      @ForAll @LongRange(max = 9) long app) {
    PodSpec spec =
        PodSpec.of(asking("app", app))
            .withInitContainers(
                asking("first", first),
                asking("sidecar", sidecar).asSidecar(),
                asking("second", second));

    assertThat(spec.requests().milliCpu())
        .isEqualTo(Math.max(first, sidecar + Math.max(second, app)));
  }

  @Test
  void namesTheResourceThatRunsOut() {
    Resources capacity = new Resources(10, 10);
    List<Resources> others = List.of(new Resources(6, 6));

    assertThat(Admission.refusal(new Resources(4, 4), others, capacity)).isEmpty();
    assertThat(Admission.refusal(new Resources(5, 0), others, capacity))
        .contains(PodEvent.Reason.OUT_OF_CPU);
    assertThat(Admission.refusal(new Resources(0, Long.MAX_VALUE), others, capacity))
        .contains(PodEvent.Reason.OUT_OF_MEMORY);
  }

  @Test
  void aPodIsNotRefusedForWhatItDoesNotAskFor() {
    assertThat(
            Admission.refusal(
                Resources.NONE, List.of(new Resources(11, 11)), new Resources(10, 10)))
        .isEmpty();
  }

  private static Container asking(String name, long milliCpu) {
    return Container.of(name, "image").withRequests(new Resources(milliCpu, 0));
  }
}
