package dev.podrace.model.controlplane.installer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.podrace.model.Calls;
import dev.podrace.model.api.View;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.controlplane.Flaky;
import dev.podrace.model.controlplane.TurnTaking;
import dev.podrace.model.controlplane.Views;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.port.ApiServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class InstallerTest {
  private static final Operand ETCD = new Operand(PodName.of("etcd"), "installer");
  private static final OperatorStatus FRESH =
      new OperatorStatus(1, 1, List.of(NodeStatus.at("a", 0), NodeStatus.at("b", 0)));

  private final InMemoryApiServer pods = new InMemoryApiServer(InMemoryApiServer.Contents.EMPTY);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itInstallsOnOneNodeAfterAnotherDespiteAFailedWrite(boolean takesEffect) {
    View<OperatorStatus> operator = Flaky.once(holding(FRESH), "Apply", takesEffect);
    TurnTaking<Installer> driver = new TurnTaking<>(Installer.AT_START);
    StatusCache cache = StatusCache.create(Concurrency.LOCKING, StatusCache.View.EMPTY);
    Installer installer =
        new Installer(ETCD, node -> pods, operator, cache, Member::healthOf, driver);
    Installer.listen(operator, driver);
    driver.settle(installer);

    for (String node : List.of("a", "b")) {
      driver.tick(installer);
      PodManifest expected = ETCD.installerPod(node, 1);
      assertThat(pods.listPods())
          .filteredOn(pod -> pod.status().phase() == PodPhase.PENDING)
          .extracting(Pod::manifest)
          .containsExactly(expected);
      report(pods.getPod(expected.name()).orElseThrow(), PodPhase.SUCCEEDED);
      report(pods.createPod(member(node, "1")), PodPhase.RUNNING);
    }
    driver.tick(installer);

    assertThat(operator.list().get(0).isRolledOut()).isTrue();
  }

  @ParameterizedTest
  @EnumSource(Concurrency.class)
  void theCacheIsDistrustedFromAWriteUntilItHasReachedTheLiveVersion(Concurrency concurrency) {
    StatusCache cache = StatusCache.create(concurrency, StatusCache.View.EMPTY);
    cache.observe(FRESH);
    assertThat(cache.snapshot().trusted()).contains(FRESH);

    cache.beginWrite();
    assertThat(cache.snapshot().trusted()).isEmpty();
    cache.awaitVersion(3);
    cache.observe(new OperatorStatus(2, 1, FRESH.nodes()));
    assertThat(cache.snapshot().trusted()).isEmpty();

    cache.observe(new OperatorStatus(4, 1, FRESH.nodes()));
    assertThat(cache.snapshot().trusted()).isPresent();
  }

  @ParameterizedTest
  @CsvSource({"12, 12", "'', 0", "latest, 0", "-1, 0", "99999999999, 0"})
  void aLabelThatIsNoRevisionCountsAsNone(String label, int revision) {
    assertThat(Member.revisionOf(pods.createPod(member("a", label)))).isEqualTo(revision);
  }

  @Test
  void aFailedInstallerPodIsReplaced() {
    TurnTaking<Installer> driver = new TurnTaking<>(Installer.AT_START);
    Installer installer = start(holding(FRESH), driver);
    Pod failed = pods.listPods().get(0);

    report(failed, PodPhase.FAILED);
    driver.tick(installer);
    driver.tick(installer);

    assertThat(pods.listPods())
        .extracting(Pod::name, pod -> pod.status().phase())
        .containsExactly(tuple(PodName.of("installer-1-a"), PodPhase.PENDING));
  }

  @Test
  void onlyALaterRevisionBeginsARollout() {
    View<OperatorStatus> operator =
        holding(new OperatorStatus(1, 1, List.of(NodeStatus.at("a", 1))));
    TurnTaking<Installer> driver = new TurnTaking<>(Installer.AT_START);
    Installer installer = start(operator, driver);

    operator.put(new OperatorStatus(1, 1, List.of(NodeStatus.at("a", 1))));
    assertThat(operator.list().get(0).version()).isEqualTo(1);
    assertThat(pods.listPods()).isEmpty();
    operator.put(new OperatorStatus(1, 2, List.of(NodeStatus.at("a", 1))));
    driver.settle(installer);

    assertThat(pods.listPods())
        .extracting(pod -> pod.manifest().labels())
        .containsExactly(Map.of(Operand.NODE, "a", Member.REVISION, "2"));
  }

  @Test
  void aWriteIsNotRepeatedFromACopyThatLacksIt() {
    Calls calls = new Calls();
    View<OperatorStatus> operator = Views.watched(calls, "operator", holding(FRESH));
    calls.intercept("operator.onChanged", (arguments, real) -> null);
    TurnTaking<Installer> driver = new TurnTaking<>(Installer.AT_START);

    driver.tick(start(operator, driver));

    assertThat(calls.to("operator.patch")).hasSize(1);
  }

  @Test
  void aMirrorPodIsNamedAfterItsNodeInLowerCase() {
    assertThat(ETCD.mirrorPod("Node-A")).isEqualTo(PodName.of("etcd-node-a"));
  }

  @Test
  void noPodIsPolledOnceTheRolloutIsOver() {
    Calls calls = new Calls();
    TurnTaking<Installer> driver = new TurnTaking<>(Installer.AT_START);
    View<OperatorStatus> operator =
        holding(new OperatorStatus(1, 1, List.of(NodeStatus.at("a", 1))));

    driver.tick(
        new Installer(
            ETCD,
            node -> calls.watch("api", ApiServer.class, pods),
            operator,
            StatusCache.create(Concurrency.LOCKING, StatusCache.View.EMPTY),
            Member::healthOf,
            driver));

    assertThat(calls.names()).isEmpty();
  }

  private static View<OperatorStatus> holding(OperatorStatus status) {
    return Views.of(OperatorStatus.KIND, List.of(status));
  }

  private Installer start(View<OperatorStatus> operator, TurnTaking<Installer> driver) {
    Installer installer =
        new Installer(
            ETCD,
            node -> pods,
            operator,
            StatusCache.create(Concurrency.LOCKING, StatusCache.View.EMPTY),
            Member::healthOf,
            driver);
    Installer.listen(operator, driver);
    driver.settle(installer);
    return installer;
  }

  private static PodManifest member(String node, String revision) {
    PodSpec spec = PodSpec.of(Container.of("etcd", "etcd"));
    return PodManifest.of(ETCD.mirrorPod(node), spec).withLabel(Member.REVISION, revision);
  }

  private void report(Pod pod, PodPhase phase) {
    PodCondition ready = new PodCondition(PodCondition.READY, phase == PodPhase.RUNNING, "");
    pods.patchStatus(
        pod.name(), pod.uid(), pod.status().withPhase(phase, "").withConditions(List.of(ready)));
  }
}
