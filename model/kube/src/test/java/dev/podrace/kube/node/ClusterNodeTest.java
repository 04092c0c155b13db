package dev.podrace.kube.node;

import static dev.podrace.kube.node.MockCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.podrace.model.ManualClock;
import dev.podrace.model.control.ContainerScript;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Taint;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.fabric8.mockwebserver.http.MockResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterNodeTest {
  private static final String APP = "nodeName: n1, containers: [{name: app, image: 'app:1'}]";

  private static final String ON_PORT_80 = APP.replace("}]", ", ports: [{containerPort: 80}]}]");
  private static final String HUGE = APP.replace("}]", ", resources: {requests: {cpu: '33'}}}]");
  private static final Taint NO_EXECUTE = new Taint("NoExecute", "maintenance", null, null);

  private final MockCluster cluster = new MockCluster();
  private final ClusterNode.Builder builder =
      ClusterNode.builder(cluster.client, "n1").nodeIp("192.0.2.1").speedUp(50).watchAllPods();
  private ClusterNode node;

  @AfterEach
  void close() {
    node.close();
    cluster.close();
  }

  @Test
  void registersAReadyNodeWithALease() throws InterruptedException {
    node = builder.start();

    assertThat(node.awaitReady(MockCluster.PATIENCE)).isTrue();
    Node registered = cluster.client.nodes().withName("n1").get();
    assertThat(Readiness.isNodeReady(registered)).isTrue();
    assertThat(registered.getStatus().getAddresses().get(0).getAddress()).isEqualTo("192.0.2.1");
    var lease = cluster.client.leases().inNamespace("kube-node-lease").withName("n1").get();
    assertThat(lease.getSpec().getHolderIdentity()).isEqualTo("n1");
    assertThat(registered.getSpec().getTaints())
        .containsExactly(new Taint("NoSchedule", "podrace.dev/node", null, "test"));
    assertThat(registered.getStatus().getAllocatable())
        .containsEntry("cpu", new Quantity("32"))
        .containsEntry("memory", new Quantity("256Gi"));
    assertThat(registered.getStatus().getConditions())
        .extracting("type", "status", "reason")
        .containsExactly(
            tuple("MemoryPressure", "False", "KubeletHasSufficientMemory"),
            tuple("DiskPressure", "False", "KubeletHasNoDiskPressure"),
            tuple("PIDPressure", "False", "KubeletHasSufficientPID"),
            tuple("Ready", "True", "KubeletReady"));
  }

  @Test
  void admissionGoesByTheNodeAsItIsWhenThePodArrives() throws InterruptedException {
    node = builder.withoutTaint().start();
    assertThat(node.awaitReady(MockCluster.PATIENCE)).isTrue();
    var registered = cluster.client.nodes().withName("n1");
    assertThat(registered.get().getSpec().getTaints()).isEmpty();
    String zoned = APP + ", nodeSelector: {zone: a}";

    cluster.create("name: early", zoned);
    PodStatus refused = cluster.awaitPhase("early", "Failed").getStatus();
    registered.edit(it -> it.edit().editMetadata().addToLabels("zone", "a").and().build());
    cluster.create("name: late", zoned);
    assertThat(outcome("late")).isEqualTo("Running");
    registered.edit(it -> it.edit().editOrNewSpec().withTaints(NO_EXECUTE).and().build());
    cluster.create("name: intolerant", zoned);

    assertThat(outcome("intolerant")).isEqualTo("TaintToleration");
    assertThat(refused.getReason()).isEqualTo("NodeAffinity");
    assertThat(refused.getMessage())
        .isEqualTo(
            "Pod was rejected: Predicate NodeAffinity failed: node(s) didn't match Pod's node affinity/selector");
  }

  @Test
  void aHostPortGoesToOnePodAndCoresRunOut() {
    cluster.create("name: a", ON_PORT_80 + ", hostNetwork: true");
    cluster.create("name: b", ON_PORT_80.replace("80}", "8080, hostPort: 80}"));
    cluster.create("name: c", ON_PORT_80);
    cluster.create("name: d", HUGE);

    node = builder.start();

    assertThat(List.of("a", "b", "c", "d"))
        .map(this::outcome)
        .containsExactly("Running", "NodePorts", "Running", "OutOfcpu");
  }

  @Test
  void aTestsOwnNodeTakesAnyPod() {
    cluster.create("name: a", ON_PORT_80 + ", hostNetwork: true");
    cluster.create("name: b", ON_PORT_80 + ", hostNetwork: true");
    cluster.create("name: c", HUGE + ", nodeSelector: {zone: a}");

    node = builder.speedUp(1).forTest(new ManualClock()).start();

    assertThat(List.of("a", "b", "c")).map(this::outcome).containsOnly("Running");
  }

  @Test
  void aStaticPodToleratesEveryNoExecuteTaint(@TempDir Path manifests) throws Exception {
    node = builder.staticPods(manifests).start();
    assertThat(node.awaitReady(MockCluster.PATIENCE)).isTrue();
    String limited = ", tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 5}]";

    Files.writeString(
        manifests.resolve("etcd.yaml"),
        "{apiVersion: v1, kind: Pod, metadata: {name: etcd}, spec: {" + APP + limited + "}}");

    assertThat(cluster.awaitPhase("etcd-n1", "Running").getSpec().getTolerations())
        .extracting("key", "operator", "effect", "tolerationSeconds")
        .containsExactly(tuple(null, "Exists", "NoExecute", null));
  }

  /**
   * A list at any resource version may come from a server that lags, and bring a deleted pod back.
   */
  @Test
  void itsFirstListOfPodsIsAConsistentRead() {
    List<String> lists = new CopyOnWriteArrayList<>();
    cluster.interceptor =
        request -> {
          if (request.getPath().startsWith("/api/v1/pods")
              && !request.getPath().contains("watch=true")) {
            lists.add(request.getPath());
          }
          return Optional.empty();
        };

    node = builder.start();

    assertThat(eventually(() -> lists, all -> !all.isEmpty()).get(0))
        .doesNotContain("resourceVersion");
  }

  @Test
  void playsAScriptAndReportsItsEnd() {
    node = builder.start();
    cluster.create(
        "name: job, annotations: {podrace.dev/script: 'run 2s; exit 7'}",
        APP + ", restartPolicy: Never");

    Pod failed = cluster.awaitPhase("job", "Failed");

    var exit = app(failed).getState().getTerminated();
    assertThat(exit.getExitCode()).isEqualTo(7);
    assertThat(exit.getFinishedAt()).isNotNull();
    assertThat(failed.getStatus().getHostIP()).isEqualTo("192.0.2.1");
    eventually(this::events, all -> all.stream().anyMatch(e -> e.getReason().equals("Started")));
  }

  @Test
  void playsAGivenScriptAndLeavesOtherNodesPodsAlone() {
    ScriptedRuntime retrying =
        new ScriptedRuntime((pod, name) -> Optional.of(ContainerScript.parse("exit 1 | exit 0")));
    cluster.create("name: theirs", APP.replace("n1", "n2"));
    node = builder.runtime(retrying).start();
    cluster.create("name: ours", APP + ", restartPolicy: OnFailure");

    Pod done = cluster.awaitPhase("ours", "Succeeded");

    assertThat(app(done).getRestartCount()).isEqualTo(1);
    assertThat(cluster.get("theirs").getStatus()).isNull();
  }

  @Test
  void countsARepeatedEventUp() {
    node = builder.start();
    cluster.create(
        "name: web, annotations: {script.podrace.dev/app: fail readiness}",
        APP.replace("}]", ", readinessProbe: {tcpSocket: {port: 80}}}]"));

    List<Event> all =
        eventually(this::events, found -> found.stream().anyMatch(event -> event.getCount() > 1));

    assertThat(all)
        .filteredOn(event -> event.getReason().equals("Unhealthy"))
        .singleElement()
        .extracting(event -> event.getInvolvedObject().getFieldPath())
        .isEqualTo("spec.containers{app}");
    assertThat(Readiness.isPodReady(cluster.get("web"))).isFalse();
  }

  @Test
  void refusesAWrongScriptAndAnInvalidPodWithTheCause() {
    node = builder.start();
    cluster.create("name: typo, annotations: {podrace.dev/script: exti 7}", APP);
    Pod invalid = MockCluster.pod("name: invalid", APP);
    invalid.getSpec().getContainers().get(0).setImage(null);
    cluster.client.resource(invalid).create();

    var refused = cluster.awaitPhase("typo", "Failed").getStatus();

    assertThat(refused.getReason()).isEqualTo("UnsupportedPodSpec");
    assertThat(refused.getMessage()).contains("unknown step 'exti 7'");
    assertThat(refused.getContainerStatuses()).isEmpty();
    assertThat(cluster.awaitPhase("invalid", "Failed").getStatus().getMessage())
        .contains("spec.containers[0].image: is required");
  }

  @Test
  void stopsAPodThatAFinalizerHolds() {
    node = builder.start();
    cluster.create("name: held, finalizers: [example.com/hold]", APP);
    cluster.awaitPod("held", Readiness::isPodReady);

    cluster.client.pods().withName("held").delete();

    assertThat(app(cluster.awaitPhase("held", "Succeeded")).getReady()).isFalse();
  }

  @Test
  void anActiveDeadlineCountsFromTheStartTime() {
    Pod old = MockCluster.pod("name: old", APP + ", activeDeadlineSeconds: 1000000");
    old.setStatus(new PodStatusBuilder().withStartTime("2020-01-01T00:00:00Z").build());
    cluster.client.resource(old).create();
    node = builder.start();

    assertThat(cluster.awaitPhase("old", "Failed").getStatus().getReason())
        .isEqualTo("DeadlineExceeded");
  }

  @Test
  void waitsForAServerThatIsAway() {
    cluster.create("name: web", APP);
    AtomicInteger refusals = new AtomicInteger();
    cluster.interceptor =
        request ->
            request.getPath().startsWith("/api/v1/pods") && refusals.incrementAndGet() <= 2
                ? Optional.of(new MockResponse().setResponseCode(403))
                : Optional.empty();
    node = builder.start();

    cluster.awaitPod("web", Readiness::isPodReady);

    assertThat(refusals).hasValueGreaterThan(2);
  }

  @Test
  void keepsAMirrorPodForAStaticPod(@TempDir Path manifests) throws Exception {
    Path file = manifests.resolve("etcd.yaml");
    Files.writeString(
        file,
        "{apiVersion: v1, kind: Pod, metadata: {name: etcd}, spec: {tolerations: null, "
            + APP
            + "}}");
    node = builder.staticPods(manifests).start();
    Pod first = cluster.awaitPod("etcd-n1", Readiness::isPodReady);
    assertThat(first.getMetadata().getOwnerReferences().get(0).getKind()).isEqualTo("Node");

    Files.writeString(file, "kind: [half written");
    cluster.client.resource(first).delete();
    Pod second = cluster.awaitPod("etcd-n1", Readiness::isPodReady);

    assertThat(second.getMetadata().getUid()).isNotEqualTo(first.getMetadata().getUid());
    assertThat(app(second).getContainerID()).isEqualTo(app(first).getContainerID());
    Files.delete(file);
    eventually(() -> cluster.client.pods().list().getItems(), List::isEmpty);
  }

  /** Waits until the pod runs or has been refused, and returns its phase or the reason. */
  private String outcome(String name) {
    PodStatus status =
        cluster.awaitPod(name, pod -> !"Pending".equals(pod.getStatus().getPhase())).getStatus();
    return status.getReason() == null ? status.getPhase() : status.getReason();
  }

  private List<Event> events() {
    return cluster.client.v1().events().list().getItems();
  }

  private static ContainerStatus app(Pod pod) {
    return pod.getStatus().getContainerStatuses().get(0);
  }
}
