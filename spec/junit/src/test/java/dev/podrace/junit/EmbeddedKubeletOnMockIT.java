package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.fabric8.kubernetes.client.server.mock.EnableKubernetesMockClient;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fabric8.mockwebserver.MockWebServer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@EnableKubernetesMockClient(crud = true, https = false)
class EmbeddedKubeletOnMockIT extends EmbeddedKubeletContract {
  private static final Logger SERVER_LOG = Logger.getLogger(MockWebServer.class.getName());

  KubernetesClient client;

  @BeforeAll
  static void quietenTheServer() {
    SERVER_LOG.setLevel(Level.WARNING);
  }

  @Override
  KubernetesClient client() {
    return client;
  }

  @Test
  void namesakesInTwoNamespacesAreTwoPods() {
    create("name: web, namespace: a", APP);
    create("name: web, namespace: b", APP + ", nodeName: podrace");

    kubelet.pod("a", "web").exit("app", 1);

    assertThat(app(kubelet.pod("a", "web").get()).getRestartCount()).isEqualTo(1);
    assertThat(app(kubelet.pod("b", "web").get()).getRestartCount()).isZero();
  }

  @Test
  void aUsersFinalizerOutlastsOurs() {
    create("name: web, finalizers: [example.com/hold]", APP);
    kubelet.settle();

    client.pods().withName("web").delete();
    kubelet.settle();

    assertThat(read("web").getFinalizers()).containsExactly("example.com/hold");
    assertThat(read("web").getStatus().getPhase()).isEqualTo("Succeeded");
  }

  @Test
  void aCallWaitsForThePodToBeCreated() {
    var exited = CompletableFuture.supplyAsync(() -> kubelet.pod("web").exit("app", 3).get());

    create("name: web", APP);

    assertThat(app(exited.join()).getLastState().getTerminated().getExitCode()).isEqualTo(3);
  }

  @Test
  void aRunningClockLetsAProbePassByItself() {
    kubelet.close();
    kubelet.withRunningClock().start();

    create("name: web", PROBED);

    assertThat(client.pods().withName("web").waitUntilReady(1, TimeUnit.MINUTES))
        .matches(Readiness::isPodReady);
  }

  @Test
  void mistakesThatWaitingCannotMendFailAtOnce() {
    PodControl web = readyPod(APP);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> web.exit("ap", 1))
        .withMessageContaining("no container 'ap', only [app]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> web.exit("app", 256))
        .withMessageContaining("0 to 255");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> web.failReadiness("app"))
        .withMessageContaining("has no readinessProbe");
    assertThatIllegalStateException()
        .isThrownBy(() -> kubelet.named("late"))
        .withMessageContaining("running already");
    web.exit("app", 1).exit("app", 1);
    assertThatThrownBy(() -> web.exit("app", 1))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("'app' waits in CrashLoopBackOff", "call advance()");
  }

  @Test
  void aWaitInVainSaysWhatStoodInTheWay() {
    create("name: job", APP + ", restartPolicy: Never");
    create("name: elsewhere", APP + ", nodeName: n2");
    kubelet.pod("job").exit("app", 7);
    AttachedNode node = kubelet.node();
    Patience brief = new Patience(Patience.LEAST);

    assertThatThrownBy(() -> new PodControl(node, brief, "pod", pod -> false).get())
        .hasMessageContaining("There is no such pod. The pods are [test/elsewhere, test/job]");
    assertThatThrownBy(() -> new PodControl(node, brief, "pod", pod -> true).get())
        .hasMessageContaining("There are several");
    assertThatThrownBy(() -> new PodControl(node, brief, "pod", pod -> !node.hosts(pod)).get())
        .hasMessageContaining("bound to node 'n2'");
    assertThatThrownBy(() -> new PodControl(node, brief, "pod", node::hosts).exit("app", 1))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("It is Failed; 'app' has exited with 7");
  }

  @Test
  void advanceUntilGivesUpWithThePodsState() {
    PodControl web = readyPod(APP);

    assertThatThrownBy(() -> web.advanceUntil(pod -> false))
        .hasMessageContaining("'app' runs and is ready");

    assertThat(kubelet.elapsed()).isEqualTo(Duration.ofMinutes(15));
  }

  @Test
  void refusesToStartWithoutAClientOrInARealNodesPlace() {
    client
        .resource(
            new NodeBuilder()
                .withNewMetadata()
                .withName("real")
                .endMetadata()
                .withNewStatus()
                .withNewNodeInfo()
                .withContainerRuntimeVersion("containerd://2")
                .endNodeInfo()
                .endStatus()
                .build())
        .create();

    assertThatIllegalStateException()
        .isThrownBy(EmbeddedKubelet.on(() -> null)::start)
        .withMessageContaining("still null");
    assertThatIllegalStateException()
        .isThrownBy(EmbeddedKubelet.on(() -> client)::settle)
        .withMessageContaining("@RegisterExtension");
    assertThatIllegalStateException()
        .isThrownBy(EmbeddedKubelet.on(() -> client).named("real")::start)
        .withMessageContaining("is a real one");
  }

  @Test
  void aMockWithoutCrudIsNamedAsTheCause() {
    KubernetesMockServer plain = new KubernetesMockServer(false);
    plain.init();
    try (KubernetesClient other = plain.createClient()) {
      assertThatIllegalStateException()
          .isThrownBy(EmbeddedKubelet.on(() -> other)::start)
          .withMessageContaining("crud = true");
    } finally {
      plain.destroy();
    }
  }

  @Test
  void theKubeletEndsAPodAtOneCall() {
    assertThat(ending("a", PodControl::evictForPressure)).endsWith("TerminationByKubelet");
    assertThat(ending("b", PodControl::exceedStorageLimit))
        .doesNotContain("TerminationByKubelet")
        .doesNotStartWith("Running");
    assertThat(ending("c", PodControl::preempt)).endsWith("TerminationByKubelet");
    assertThat(ending("d", PodControl::rejectAfterRestart)).startsWith("Failed NodeAffinity");
    assertThat(ending("e", PodControl::shutDownNode)).endsWith("TerminationByKubelet");
  }

  @Test
  void theControlPlaneMarksAPodAndDeletesItAtOneCall() {
    assertThat(ending("a", PodControl::drain)).isEqualTo("Succeeded null EvictionByEvictionAPI");
    assertThat(ending("b", PodControl::preemptByScheduler)).endsWith("PreemptionByScheduler");
    assertThat(ending("c", PodControl::evictForTaint)).endsWith("DeletionByTaintManager");
  }

  @Test
  void aContainerIsKilledForMemoryAtOneCall() {
    assertThat(app(readyPod(APP).runOutOfMemory("app").get()).getLastState().getTerminated())
        .extracting("exitCode", "reason")
        .containsExactly(137, "OOMKilled");
  }

  private String ending(String name, UnaryOperator<PodControl> disruption) {
    create("name: " + name + ", finalizers: [example.com/hold]", APP);
    var status = disruption.apply(kubelet.pod(name)).get().getStatus();
    return status.getPhase()
        + " "
        + status.getReason()
        + status.getConditions().stream()
            .filter(each -> each.getType().equals("DisruptionTarget"))
            .map(each -> " " + each.getReason())
            .collect(Collectors.joining());
  }
}
