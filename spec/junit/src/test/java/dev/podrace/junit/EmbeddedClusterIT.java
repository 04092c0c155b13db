package dev.podrace.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatus;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedClusterIT {
  private static final Map<String, String> WEB = Map.of("app", "web");
  private static final String DEPLOYMENT =
      """
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 3
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec: {containers: [{name: app, image: 'app:1', readinessProbe: {exec: {command: [ok]}}}]}
      """;

  @RegisterExtension EmbeddedCluster cluster = EmbeddedCluster.create();

  @Group("example.com")
  @Version("v1")
  public static class Site extends CustomResource<Map<String, String>, Map<String, String>>
      implements Namespaced {
    private static final long serialVersionUID = 1L;
  }

  private void apply(String yaml) {
    cluster.client().resource("---\n" + yaml).serverSideApply();
  }

  private Deployment web() {
    return cluster.client().apps().deployments().withName("web").get();
  }

  private void deployWeb() {
    apply(DEPLOYMENT);
    cluster.advance(Duration.ofSeconds(10));
    assertThat(web().getStatus().getAvailableReplicas()).isEqualTo(3);
  }

  @Test
  void oneReplicaOrAllCanFail() {
    deployWeb();
    assertThat(cluster.pods(WEB).get().stream().map(pod -> pod.getStatus().getPodIP()))
        .doesNotHaveDuplicates();
    cluster.pods(WEB).any().exit("app", 1).exit("app", 1);
    assertThat(web().getStatus().getAvailableReplicas()).isEqualTo(2);
    cluster.advance(Duration.ofMinutes(1));
    cluster.pods(WEB).each(pod -> pod.failReadiness("app"));
    assertThat(web().getStatus().getAvailableReplicas()).isEqualTo(3);
    cluster.advance(Duration.ofSeconds(30));
    assertThat(web().getStatus().getAvailableReplicas()).isNull();
  }

  @Test
  void aHungReplicaIsUnreadyAndHoldsItsDeletionUp() {
    deployWeb();
    PodControl hung = cluster.pods(WEB).any().hang("app");
    cluster.client().resource(hung.advanceUntil(pod -> !Readiness.isPodReady(pod))).delete();
    cluster.advance(Duration.ofSeconds(29));
    assertThat(cluster.pods(WEB).get()).hasSize(4);
    cluster.advance(Duration.ofSeconds(2));
    assertThat(cluster.pods(WEB).get()).hasSize(3);
  }

  @Test
  void aClientThatTheCodeUnderTestHasClosedIsReplaced() {
    cluster.client().close();
    assertThat(cluster.client().nodes().list().getItems()).hasSize(3);
  }

  @Test
  void aScriptedJobBacksOffForMinutesOnTheClock() {
    cluster.pods(Map.of("job-name", "once")).script("app", "exit 1");
    apply(
        "{apiVersion: batch/v1, kind: Job, metadata: {name: once}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}}}");
    Supplier<JobStatus> status =
        () -> cluster.client().batch().v1().jobs().withName("once").get().getStatus();
    cluster.advance(Duration.ofSeconds(10 + 20 + 40 + 80 + 160 + 320 - 1));
    assertThat(status.get().getFailed()).isEqualTo(6);
    cluster.advance(Duration.ofSeconds(30));
    assertThat(status.get().getConditions())
        .anyMatch(
            each ->
                each.getType().equals("Failed") && each.getReason().equals("BackoffLimitExceeded"));
  }

  @Test
  void aLostNodesPodsAreReplacedAndGoWhenItIsBack() {
    deployWeb();
    cluster.node("node-1").lose();
    cluster.advance(Duration.ofMinutes(1));
    assertThat(web().getStatus().getAvailableReplicas()).isEqualTo(2);
    cluster.advance(Duration.ofMinutes(6));
    assertThat(web().getStatus().getAvailableReplicas()).isEqualTo(3);
    assertThat(cluster.pods(WEB).get()).hasSize(4);
    cluster.node("node-1").recover();
    cluster.advance(Duration.ofSeconds(30));
    assertThat(cluster.pods(WEB).get()).hasSize(3);
  }

  @Test
  void aNodeThatIsBackInTimeKeepsItsPodsAndARemovedOneLosesThem() {
    deployWeb();
    cluster.node("node-1").lose();
    cluster.advance(Duration.ofMinutes(1));
    cluster.node("node-1").recover();
    cluster.node("node-2").remove();
    cluster.advance(Duration.ofMinutes(1));
    assertThat(cluster.pods(WEB).get())
        .allMatch(Readiness::isPodReady)
        .extracting(pod -> pod.getSpec().getNodeName())
        .hasSize(3)
        .contains("node-1")
        .doesNotContain("node-2");
  }

  @Test
  void aDrainKeepsToTheBudget() {
    deployWeb();
    apply(
        "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}}");
    cluster.node("node-1").drain();
    cluster.node("node-2").drain();
    assertThat(cluster.pods(WEB).get())
        .allMatch(pod -> pod.getSpec().getNodeName().equals("node-3"));
    assertThatThrownBy(() -> cluster.node("node-3").drain())
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("budget web needs 2");
  }

  @Test
  void aStatefulSetsClaimIsBoundAndOutlivesItsPod() {
    apply(
        DEPLOYMENT
            .replace("Deployment", "StatefulSet")
            .replace(
                "replicas: 3",
                "volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]"));
    cluster.pod("web-0").advanceUntil(Readiness::isPodReady);
    cluster.client().apps().statefulSets().withName("web").delete();
    assertThat(cluster.pods(WEB).get()).isEmpty();
    assertThat(
            cluster
                .client()
                .persistentVolumeClaims()
                .withName("data-web-0")
                .get()
                .getStatus()
                .getPhase())
        .isEqualTo("Bound");
    cluster.client().persistentVolumeClaims().withName("data-web-0").delete();
    cluster.settle();
    assertThat(cluster.client().persistentVolumes().list().getItems()).isEmpty();
  }

  @Test
  void podsThatTheNodeTurnsAwayAreNotMadeWithoutEnd() {
    apply(
        DEPLOYMENT.replace(
            "metadata: {labels:",
            "metadata: {annotations: {podrace.dev/script: nonsense}, labels:"));
    assertThat(cluster.pods(WEB).get())
        .isNotEmpty()
        .allMatch(pod -> pod.getStatus().getPhase().equals("Failed"));
  }

  @Test
  void aCustomKindComesFromItsClassIsWatchedAndTakesItsObjectsWithIt() {
    Site site = new Site();
    site.setMetadata(new ObjectMetaBuilder().withName("shop").build());
    site.setSpec(Map.of("any", "field"));
    var sites = cluster.install(Site.class).client().resources(Site.class);
    var informed = sites.informOnCondition(all -> !all.isEmpty());
    Site created = sites.resource(site).create();
    assertThat(informed.join().get(0).getSpec()).containsEntry("any", "field");

    var owned =
        new ConfigMapBuilder()
            .withNewMetadata()
            .withName("owned")
            .withNamespace("default")
            .endMetadata()
            .build();
    owned.addOwnerReference(created);
    cluster.client().resource(owned).create();
    cluster
        .client()
        .apiextensions()
        .v1()
        .customResourceDefinitions()
        .withName("sites.example.com")
        .delete();
    cluster.settle();
    assertThat(cluster.client().resource(owned).get()).isNull();
    assertThat(cluster.client().apiextensions().v1().customResourceDefinitions().list().getItems())
        .isEmpty();
  }

  @Test
  void aWrongDefinitionIsRefusedWithItsFileAndField(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("crd.yaml"),
            "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a.b.c}, spec: {group: b.c}}");
    assertThatThrownBy(() -> cluster.install(file))
        .hasMessageContainingAll("crd.yaml", "spec.names.plural: Required value");
  }

  @Test
  void aFailedTestPrintsTheHistoryAndItsKubeconfigGoes() {
    deployWeb();
    cluster.pods(WEB).any().exit("app", 7).exit("app", 7);
    Path kubeconfig = cluster.kubeconfig();
    assertThat(kubeconfig).exists();
    var failed =
        (ExtensionContext)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ExtensionContext.class},
                (proxy, method, arguments) ->
                    method.getName().equals("getDisplayName")
                        ? "test"
                        : Optional.of(new AssertionError()));
    PrintStream usual = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed, true, UTF_8));
    try {
      cluster.afterEach(failed);
    } finally {
      System.setErr(usual);
    }
    assertThat(printed.toString(UTF_8))
        .contains("Deployment default/web: created", "app CrashLoopBackOff");
    assertThat(kubeconfig.getParent()).doesNotExist();
  }
}
