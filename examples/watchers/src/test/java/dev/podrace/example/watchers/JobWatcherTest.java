package dev.podrace.example.watchers;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.podrace.junit.Fault;
import dev.podrace.junit.PodHistories;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import org.junit.jupiter.api.Test;

class JobWatcherTest {
  private final Pod pod =
      new PodBuilder()
          .withNewMetadata()
          .withName("job")
          .endMetadata()
          .withNewSpec()
          .withRestartPolicy("Never")
          .addNewInitContainer()
          .withName("proxy")
          .withImage("proxy:1")
          .withRestartPolicy("Always")
          .endInitContainer()
          .addNewContainer()
          .withName("main")
          .withImage("job:1")
          .endContainer()
          .endSpec()
          .build();

  @Test
  void theNaiveWatcherIsFooledByTheSidecar() {
    String message = assertThrows(AssertionError.class, this::checkTheNaiveWatcher).toString();

    System.out.println(message);
    assertTrue(message.contains("container proxy exits with 1"), message);
  }

  private void checkTheNaiveWatcher() {
    PodHistories.of(pod)
        .allow(2, Fault.CRASH, Fault.CLEAN_EXIT)
        .watch(JobWatcher::anyContainerFailed)
        .always(
            "a job fails only if main does",
            (failed, truth) -> !failed || truth.exitCode("main").orElse(0) != 0);
  }

  @Test
  void theCorrectWatcherFailsTheJobExactlyIfMainFails() {
    PodHistories.of(pod)
        .allow(2, Fault.CRASH, Fault.CLEAN_EXIT)
        .watch(JobWatcher::mainFailed)
        .always(
            "a job fails only if main does",
            (failed, truth) -> !failed || truth.exitCode("main").orElse(0) != 0)
        .atRest(
            "a failure is noticed",
            (failed, truth) -> failed || truth.exitCode("main").orElse(0) == 0);
  }
}
