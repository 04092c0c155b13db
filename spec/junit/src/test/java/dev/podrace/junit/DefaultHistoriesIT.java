package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.spec.release.Profile;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A pod for which no faults are named is searched as far as the limit of work allows. */
class DefaultHistoriesIT {
  private static final PodTemplate JOB = new PodTemplate(Pods.job());

  @Test
  void aPodThatIsTooLargeForTwoFaultsGetsOneAndSaysSo() {
    ExploredHistories histories = ExploredHistories.largest(JOB, Profile.KUBELET_1_34, 1_000_000);

    histories.requireComplete();
    assertThat(String.join("; ", histories.bounds()))
        .contains("up to 1 of", "too large for any two");
  }

  @Test
  void aSearchWithNoFaultIsNoVerdict() {
    assertThatThrownBy(() -> ExploredHistories.largest(JOB, Profile.KUBELET_1_34, 1))
        .isInstanceOf(NoVerdict.class)
        .hasMessageContaining("too large");
  }

  @Test
  @EnabledIfSystemProperty(named = "podrace.nightly", matches = "true")
  void aPodOfThreeContainersWithProbesGetsAVerdict() throws IOException {
    Pod web =
        new KubernetesSerialization()
            .unmarshal(Files.readString(Path.of("../../examples/pods/web.yaml")), Pod.class);
    Watcher<Boolean> backsOff =
        PodHistories.of(web)
            .watch(
                pod ->
                    pod.getStatus().getContainerStatuses().stream()
                        .anyMatch(
                            each ->
                                each.getState().getWaiting() != null
                                    && "CrashLoopBackOff"
                                        .equals(each.getState().getWaiting().getReason())));

    backsOff.always(
        "the migration comes first", (waits, truth) -> !waits || truth.hasRun("migrate"));
    backsOff.sometimes("an app backs off", (waits, truth) -> waits);
  }
}
