package dev.podrace.model.decision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.podrace.model.Runtimes;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.worker.SyncActions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyncPlannerTest {
  @ParameterizedTest
  @CsvSource({
    "ALWAYS, a b, none, '', sandbox start:a start:b",
    "ALWAYS, init app, none, '', sandbox start:init",
    "ALWAYS, app, app:running, '', nothing",
    "ALWAYS, app, app:created, '', start:app",
    "ALWAYS, app, app:0, '', start:app",
    "ALWAYS, app, app:1 app:1 app:1, '', remove:app#0 start:app",
    "NEVER, app, app:unknown, '', kill:app start:app",
    "ON_FAILURE, a b, a:0 b:1, '', start:b",
    "NEVER, a b, a:1 b:running, '', nothing",
    "NEVER, app, app:1, '', over",
    "ON_FAILURE, app, app:running, app#0, kill:app start:app",
    "NEVER, app, app:running, app#0, kill:app",
    "ALWAYS, app, app:1 app:running, app#0, nothing",
    "ALWAYS, app, app:running dead, '', kill:app stop sandbox start:app",
    "ON_FAILURE, a b, a:0 b:running dead, '', kill:b stop sandbox start:b",
    "NEVER, app, app:running dead, '', over",
    "NEVER, app, app:created dead, '', stop sandbox start:app",
    "ALWAYS, init app, init:1 app:1, '', start:app",
    "ALWAYS, app, app:1 app:created app:created, '', start:app",
    "ALWAYS, app, app:created app:1 app:1, '', remove:app#0 start:app",
    "NEVER, app, dead, '', stop remove-sandbox sandbox start:app",
    "ALWAYS, init1 init2 app, init1:running, '', nothing",
    "ALWAYS, init1 init2 app, init1:0, '', start:init2",
    "ON_FAILURE, init app, init:1, '', start:init",
    "ALWAYS, init1 init2 app, init1:0 init2:0 app:0 dead new init1:1, '', start:init1",
    "ALWAYS, init1 init2 app, init1:0 init2:0 app:0 dead new init1:0, '', start:init2",
    "NEVER, side app, side:running, '', start:app",
    "NEVER, side app, side:1 app:running, '', start:side",
    "NEVER, side app, side:running app:0, '', over"
  })
  void plans(
      RestartPolicy policy, String spec, String runtime, String failedProbe, String expected) {
    RuntimeStatus status = Runtimes.of(runtime);
    Pod pod = Runtimes.reported(Runtimes.pod(policy, spec), status, false);

    Optional<SyncActions> plan =
        SyncPlanner.plan(pod, status, List.of(new ContainerId(Runtimes.UID, failedProbe)));

    assertThat(plan.map(SyncPlannerTest::inWords).orElse("over")).isEqualTo(expected);
  }

  @Test
  void aNewImageReplacesTheContainer() {
    RuntimeStatus status = Runtimes.of("app:running");
    PodManifest edited = PodManifest.of("web", PodSpec.of(Container.of("app", "image:2")));
    Pod pod = Runtimes.reported(Pod.of(Runtimes.UID, edited, PodSource.API), status, false);

    assertThat(inWords(SyncPlanner.plan(pod, status, List.of()).orElseThrow()))
        .isEqualTo("kill:app start:app");
  }

  @ParameterizedTest
  @CsvSource({
    "app, none, none, 0, ",
    "app, none, app:1 app:1, 2, app#1",
    "app, none, app:created, 1, ",
    "app, app:1 app:1, '', 2, ",
    "app, app:1 app:created, '', 1, ",
    "app, none, app:1 app:created, 2, app#0",
    "init app, none, init:1, 1, init#0",
    "init app, none, init:0 app:1 dead, 1, ",
    "app, none, app:0, 1, app#0"
  })
  void aStartCountsOnFromTheLastAttemptAndBacksOffOnlyAfterOneThatFailedToLast(
      String spec, String earlier, String runtime, int attempt, String replaces) {
    Pod before =
        Runtimes.reported(Runtimes.pod(RestartPolicy.ALWAYS, spec), Runtimes.of(earlier), false);
    RuntimeStatus status = Runtimes.of(runtime);

    assertThat(
            SyncPlanner.plan(Runtimes.reported(before, status, false), status, List.of())
                .orElseThrow()
                .containersToStart())
        .extracting(SyncActions.Start::attempt, start -> start.replaces().map(ContainerId::value))
        .containsExactly(tuple(attempt, Optional.ofNullable(replaces)));
  }

  @ParameterizedTest
  @CsvSource({"none, 0", "dead, 1", "dead new dead, 2"})
  void aNewSandboxCountsOnFromTheNewest(String runtime, int attempt) {
    assertThat(
            SyncPlanner.plan(
                    Runtimes.pod(RestartPolicy.ALWAYS, "app"), Runtimes.of(runtime), List.of())
                .orElseThrow()
                .newSandboxAttempt())
        .contains(attempt);
  }

  @Test
  void anAppWaitsUntilTheSidecarHasPassedItsStartupProbe() {
    Container sidecar =
        Container.of("side", "image").asSidecar().withProbe(ProbeType.STARTUP, Probe.DEFAULT);
    PodManifest manifest =
        PodManifest.of("web", PodSpec.of(Container.of("app", "image")).withInitContainers(sidecar));
    RuntimeStatus status = Runtimes.of("side:running");
    Pod pod = Runtimes.reported(Pod.of(Runtimes.UID, manifest, PodSource.API), status, false);

    assertThat(SyncPlanner.plan(pod, status, List.of())).contains(SyncActions.NONE);
  }

  @Test
  void aSidecarThatHasToBeReplacedHoldsBackWhatFollowsIt() {
    Pod started =
        Runtimes.reported(
            Runtimes.pod(RestartPolicy.ALWAYS, "side app"), Runtimes.of("side:running"), false);

    assertThat(
            SyncPlanner.plan(
                    started,
                    Runtimes.of("side:running"),
                    List.of(new ContainerId(Runtimes.UID, "side#0")))
                .map(SyncPlannerTest::inWords))
        .contains("kill:side start:side");
  }

  private static String inWords(SyncActions actions) {
    List<String> words = new ArrayList<>();
    actions.containersToKill().forEach(each -> words.add("kill:" + each.name()));
    actions.sandboxesToStop().forEach(each -> words.add("stop"));
    actions.containersToRemove().forEach(each -> words.add("remove:" + each));
    actions.sandboxesToRemove().forEach(each -> words.add("remove-sandbox"));
    actions.newSandboxAttempt().ifPresent(attempt -> words.add("sandbox"));
    actions.containersToStart().forEach(each -> words.add("start:" + each.name()));
    return words.isEmpty() ? "nothing" : String.join(" ", words);
  }
}
