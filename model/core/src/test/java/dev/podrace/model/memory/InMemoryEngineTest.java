package dev.podrace.model.memory;

import static dev.podrace.model.Failures.assertFails;
import static dev.podrace.model.TestNode.APP;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.podrace.model.Runtimes;
import dev.podrace.model.Woken;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.port.PortException.Kind;
import dev.podrace.model.port.SandboxInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InMemoryEngineTest {
  private static final PodUid UID = Runtimes.UID;
  private static final Pod POD = Runtimes.pod(RestartPolicy.ALWAYS, "app");

  private final Woken<HostParts> woken = new Woken<>();
  private final InMemoryEngine engine = new InMemoryEngine(EngineState.EMPTY, woken);
  private final SandboxId sandbox = readySandbox();
  private final ContainerId app = started(sandbox, "app");

  @Test
  void noIdIsUsedTwiceThoughItsObjectIsGone() {
    engine.removeContainer(app);
    assertThat(started(sandbox, "app")).hasToString("web-1/sandbox-1/app#2");

    engine.removeSandbox(sandbox);
    assertThat(engine.snapshot().pods()).isEmpty();
    assertThat(readySandbox()).hasToString("web-1/sandbox-2");
  }

  @Test
  void stoppingOrRemovingASandboxTakesItsOwnContainersAlone() {
    SandboxId other = readySandbox();
    ContainerId bystander = started(other, "app");

    engine.stopSandbox(sandbox);
    assertThat(exitCode()).contains(137);
    assertThat(engine.listSandboxes(Optional.of(UID)))
        .extracting(SandboxInfo::ready)
        .containsExactly(false, true);
    engine.removeSandbox(sandbox);

    assertThat(engine.listSandboxes(Optional.empty()))
        .extracting(SandboxInfo::id)
        .containsExactly(other);
    assertThat(engine.listContainers(Optional.empty()))
        .extracting(ContainerInfo::id, ContainerInfo::state)
        .containsExactly(tuple(bystander, ContainerInfo.State.RUNNING));
  }

  @Test
  void aDeadSandboxKeepsItsContainersButStartsNoMore() {
    ContainerId created = engine.createContainer(sandbox, APP, 1);

    assertThat(engine.killSandbox(UID)).isTrue();

    assertThat(engine.killSandbox(UID)).isFalse();
    assertThat(exitCode()).isEmpty();
    assertFails(Kind.FAILED, () -> engine.startContainer(created));
    assertFails(Kind.FAILED, () -> engine.createContainer(sandbox, APP, 2));
  }

  @Test
  void aContainerStartsOnceAndWhatIsGoneIsNotFound() {
    assertFails(Kind.CONFLICT, () -> engine.startContainer(app));

    engine.removeSandbox(sandbox);

    assertFails(Kind.NOT_FOUND, () -> engine.startSandbox(sandbox));
    assertFails(Kind.NOT_FOUND, () -> engine.startContainer(app));
    assertFails(Kind.NOT_FOUND, () -> engine.runHook(app, HookType.PRE_STOP, Optional.empty()));
  }

  @Test
  void aStopIsBegunOnceAndCanOnlyBeShortened() {
    assertThat(engine.ignoreStopSignal(UID, "app")).isTrue();

    assertThat(
            Stream.of(30, 30, 60, 5)
                .map(seconds -> engine.beginStopContainer(app, ofSeconds(seconds))))
        .containsExactly(true, false, false, false);

    assertThat(woken.take()).hasSize(2).containsOnly(new HostParts.ContainerProcess(UID, "app"));
    assertThat(engine.react(UID, "app")).contains(ofSeconds(5));
    engine.killIfStopping(UID, "app");
    assertThat(exitCode()).contains(137);
  }

  @Test
  void aContainerThatWasNotToldToStopRunsOn() {
    assertThat(engine.react(UID, "app")).isEmpty();
    engine.killIfStopping(UID, "app");

    assertThat(exitCode()).isEmpty();
  }

  @Test
  void eachProbeHasItsOwnAnswer() {
    assertThat(engine.setProbeResult(UID, "app", ProbeType.LIVENESS, false)).isTrue();
    engine.setProbeResult(UID, "app", ProbeType.STARTUP, false);
    engine.setProbeResult(UID, "app", ProbeType.STARTUP, true);

    assertThat(Stream.of(ProbeType.values()).filter(type -> !engine.probe(app, type)))
        .containsExactly(ProbeType.LIVENESS);
  }

  @Test
  void aContainerThatHasExitedAnswersNothing() {
    assertThat(engine.exit(UID, "app", 3)).isTrue();

    assertThat(engine.exit(UID, "app", 4)).isFalse();
    assertThat(engine.setProbeResult(UID, "app", ProbeType.LIVENESS, false)).isFalse();
    assertThat(engine.ignoreStopSignal(UID, "app")).isFalse();
    assertThat(engine.beginStopContainer(app, ofSeconds(1))).isFalse();
    assertThat(preStop(1)).contains(HookResult.NOT_RUN);
    assertFails(Kind.FAILED, () -> engine.probe(app, ProbeType.LIVENESS));
    assertThat(exitCode()).contains(3);
  }

  @ParameterizedTest
  @CsvSource({
    "SUCCEEDS FAILS, true, 0",
    "FAILS SUCCEEDS, false, 0",
    "TIMES_OUT SUCCEEDS, true, 0",
    "HANGS SUCCEEDS TIMES_OUT, false, 5"
  })
  void aHookRunsOnceWithItsShortestTimeoutAndEndsOnce(String fates, boolean succeeded, int took) {
    List<PodUid> ended = new ArrayList<>();
    engine.onHookEnded(ended::add);
    assertThat(Stream.of(30, 5, 60).map(this::preStop)).containsOnly(Optional.empty());

    Stream.of(fates.split(" ", -1))
        .forEach(fate -> engine.endHook(UID, "app", HookRun.Fate.valueOf(fate)));

    assertThat(preStop(1)).contains(new HookResult(succeeded, ofSeconds(took)));
    assertThat(ended).containsExactly(UID);
    assertThat(woken.take()).hasSize(2).containsOnly(new HostParts.HookProcess(UID, "app"));
  }

  @Test
  void theTwoHooksAreApartAndNeitherOutlivesItsContainer() {
    engine.runHook(app, HookType.POST_START, Optional.empty());
    assertThat(engine.endHook(UID, "app", HookRun.Fate.HANGS)).as("it has no timeout").isEmpty();
    engine.endHook(UID, "app", HookRun.Fate.SUCCEEDS);
    assertThat(preStop(30)).isEmpty();

    engine.exit(UID, "app", 0);

    assertThat(
            engine.runHook(app, HookType.POST_START, Optional.empty()).map(HookResult::succeeded))
        .contains(true);
    assertThat(preStop(30).map(HookResult::succeeded)).contains(false);
  }

  @Test
  void anExitTakesTheNamedContainerAlone() {
    started(sandbox, "other");

    engine.exit(UID, "other", 1);

    assertThat(exitCode()).isEmpty();
  }

  private Optional<HookResult> preStop(int timeout) {
    return engine.runHook(app, HookType.PRE_STOP, Optional.of(ofSeconds(timeout)));
  }

  private Optional<Integer> exitCode() {
    return engine
        .inspectContainer(app)
        .filter(each -> each.is(ContainerInfo.State.EXITED))
        .map(ContainerRecord::exitCode);
  }

  private SandboxId readySandbox() {
    SandboxId id = engine.createSandbox(POD, 0);
    engine.startSandbox(id);
    return id;
  }

  private ContainerId started(SandboxId home, String name) {
    ContainerId id = engine.createContainer(home, Container.of(name, "image"), 0);
    engine.startContainer(id);
    return id;
  }
}
