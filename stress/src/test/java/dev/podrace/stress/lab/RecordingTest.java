package dev.podrace.stress.lab;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What the lab's comparison sees, on the kubelet's own recordings. */
class RecordingTest {
  @Test
  void anEndingHasPhaseStatesExitCodesAndWarnings() {
    assertThat(Recording.ofTheKubelet("never-exit-7").ending())
        .containsExactly("p#1 Failed", "p#1 main terminated Error 7");
    assertThat(Recording.ofTheKubelet("admission-rejected").ending())
        .containsExactly("p#1 Failed OutOfcpu", "warning OutOfcpu");
  }

  @Test
  void aProbeThatKeepsFailingIsNotPutDownToAnExit() {
    assertThat(Recording.ofTheKubelet("readiness-flap").probesFailOnlyAtExits()).isFalse();
  }

  @Test
  void theKubeletFlapsReadinessWhenItRestarts() {
    assertThat(Recording.ofTheKubelet("restart-ready-pod").readinessFlaps()).isTrue();
    assertThat(Recording.ofTheKubelet("delete-graceful").readinessFlaps()).isFalse();
  }
}
