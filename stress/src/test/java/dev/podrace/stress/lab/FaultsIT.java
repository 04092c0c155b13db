package dev.podrace.stress.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/**
 * Kills the node, the runtime and the API server while pods come and go.
 *
 * <p>The node gets SIGKILL at moments drawn from {@code stress.seed}, and the API server stays away
 * for a minute. Steady pods must keep their containers, every wanted pod must be Ready and run
 * once, and no sandbox, address or file may be left.
 */
@InTheLab
@DisabledIfSystemProperty(named = "stress.labScenarios", matches = ".+")
class FaultsIT {
  private static final long SEED = Long.getLong("stress.seed", 1);
  private static final int KILLS = 6;
  private static final List<String> STEADY = List.of("steady-1", "steady-2", "steady-3");
  private static final String SERVER =
      """
      volumes: [{name: data, emptyDir: {}}],
      containers: [{name: main, image: 'localhost/busybox:1', volumeMounts: [{name: data, mountPath: /data}],
        command: [sh, -c, "trap 'exit 0' TERM; sleep 86400 & wait"],
        readinessProbe: {exec: {command: ['true']}, periodSeconds: 2, timeoutSeconds: 30}}]
      """;

  private final Set<String> wanted = new TreeSet<>(STEADY);
  private Lab lab;
  private List<String> steadyContainers;

  @BeforeEach
  void startSteadyPods() throws IOException {
    lab = Lab.up("faults");
    STEADY.forEach(name -> lab.create(name, SERVER));
    eventually(this::eachWantedPodIsReadyAndRunsOnce);
    steadyContainers = steadyContainers();
  }

  @AfterEach
  void down() {
    if (lab != null) {
      lab.close();
    }
  }

  @Test
  void theNodeIsKilledAtRandomMoments() throws IOException {
    Random random = new Random(SEED);
    for (int round = 0; round < KILLS; round++) {
      churn(round);
      lab.exec("sleep", Double.toString(random.nextDouble() * (round % 2 == 0 ? 0.5 : 4)));
      lab.lab("kill", "kubelet");
      lab.lab("revive", "kubelet");
    }
    assertRecovery();
  }

  @Test
  void theRuntimeIsKilled() throws IOException {
    churn(0);
    eventually(this::eachWantedPodIsReadyAndRunsOnce);
    lab.lab("kill", "containerd");
    churn(1);
    lab.lab("revive", "containerd");
    assertRecovery();
  }

  @Test
  void theApiServerIsAwayForAMinute() throws IOException {
    churn(0);
    churn(1);
    lab.lab("kill", "kube-apiserver");
    lab.exec("sleep", "30");
    lab.lab(
        "restart-kubelet"); // A node that has never seen its pods must not take them for orphans.
    lab.exec("sleep", "30");
    lab.lab("revive", "kube-apiserver");
    churn(2);
    assertRecovery();
  }

  /** Creates a pod, and deletes that of the round before. */
  private void churn(int round) {
    if (wanted.remove("churn-" + (round - 1))) {
      lab.exec("kubectl", "delete", "pod", "churn-" + (round - 1), "--wait=false");
    }
    wanted.add("churn-" + round);
    lab.create("churn-" + round, SERVER);
  }

  private void assertRecovery() throws IOException {
    eventually(this::eachWantedPodIsReadyAndRunsOnce);
    assertThat(steadyContainers()).as("seed " + SEED).isEqualTo(steadyContainers);
    lab.exec("kubectl", "delete", "pods", "--all", "--wait=false");
    wanted.clear();
    eventually(
        () -> {
          eachWantedPodIsReadyAndRunsOnce();
          assertThat(lab.exec("ctr", "containers", "list", "--quiet")).isEmpty();
          assertThat(lab.exec("find", "/var/lib/podrace", "-mindepth", "2")).isEmpty();
        });
  }

  private void eachWantedPodIsReadyAndRunsOnce() throws IOException {
    Map<String, JsonNode> pods = lab.pods();
    assertThat(pods.keySet()).isEqualTo(wanted);
    assertThat(pods.values()).allMatch(Recording::isReady);
    // A sandbox and a container for each.
    assertThat(lab.exec("ctr", "tasks", "list").lines().filter(task -> task.contains("RUNNING")))
        .hasSize(2 * wanted.size());
    assertThat(
            lab.exec("find", "/var/lib/cni/networks", "-name", "10.*", "-printf", "%f\\n").lines())
        .containsExactlyInAnyOrderElementsOf(
            pods.values().stream().map(pod -> pod.at("/status/podIP").asText()).toList());
  }

  private List<String> steadyContainers() throws IOException {
    Map<String, JsonNode> pods = lab.pods();
    return STEADY.stream()
        .map(name -> pods.get(name).at("/status/containerStatuses/0/containerID").asText())
        .toList();
  }

  static void eventually(ThrowingRunnable assertions) {
    await()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(assertions);
  }
}
