package dev.podrace.spec.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.Search;
import dev.podrace.explorer.Verdict;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.world.Effort;
import org.junit.jupiter.api.Test;

class DeathBySignalTest {
  @Test
  void aDeletedPodWhoseContainerDiesOfTheSignalFailsUnderEveryRule() {
    NodeScenario scenario =
        Samples.created(Samples.PLAIN)
            .coarse()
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

    assertThat(new Search(scenario.build(Effort.DEFAULT).model()).run().verdict())
        .isEqualTo(Verdict.HOLDS);
  }
}
