package dev.podrace.spec.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.spec.Searches;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.world.Effort;
import org.junit.jupiter.api.Test;

class DeathBySignalTest {
  @Test
  void aDeletedPodWhoseContainerDiesOfTheSignalFailsUnderEveryRule() {
    NodeScenario scenario =
        Samples.created(Samples.PLAIN)
            .allow(1, Disturbance.DELETION)
            .allow(1, Disturbance.DEATH_BY_SIGNAL)
            .goals(
                Goals.shows(
                    "exit 143",
                    status ->
                        status.phase() == PodPhase.FAILED
                            && status
                                .containerStatuses()
                                .get(0)
                                .state()
                                .equals(new ContainerState.Terminated(143, "Error"))));

    assertThat(Searches.assertHolds(scenario, Effort.DEFAULT).size().states()).isPositive();
  }
}
