package dev.podrace.model.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HostPort;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Refusal;
import dev.podrace.model.pod.Resources;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    Resources held = new Resources(6, 6);

    assertThat(Admission.shortage(new Resources(4, 4), held, capacity)).isEmpty();
    assertThat(Admission.shortage(new Resources(5, 0), held, capacity))
        .contains(
            new Refusal(
                PodEvent.Reason.OUT_OF_CPU,
                "Node didn't have enough resource: cpu, requested: 5, used: 6, capacity: 10"));
    assertThat(Admission.shortage(new Resources(0, Long.MAX_VALUE), held, capacity))
        .map(Refusal::reason)
        .contains(PodEvent.Reason.OUT_OF_MEMORY);
  }

  @Test
  void aPodIsNotRefusedForWhatItDoesNotAskFor() {
    assertThat(Admission.shortage(Resources.NONE, new Resources(11, 11), new Resources(10, 10)))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "192.0.2.1, TCP, 80, true",
    "0.0.0.0, TCP, 80, true",
    "192.0.2.2, TCP, 80, false",
    "192.0.2.1, UDP, 80, false",
    "0.0.0.0, TCP, 81, false"
  })
  void portsConflictOnOneAddressAndProtocol(
      String address, String protocol, int port, boolean conflict) {
    List<HostPort> one = List.of(new HostPort("192.0.2.1", "TCP", 80));
    List<HostPort> other = List.of(new HostPort(address, protocol, port));

    assertThat(Admission.portConflict(one, other).isPresent()).isEqualTo(conflict);
    assertThat(Admission.portConflict(other, one).isPresent()).isEqualTo(conflict);
  }

  private static Container asking(String name, long milliCpu) {
    return Container.of(name, "image").withRequests(new Resources(milliCpu, 0));
  }
}
