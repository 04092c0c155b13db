package dev.podrace.kube.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.kube.node.ScriptedRuntime;
import dev.podrace.model.assembly.Overrides;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Unmodified kubectl works, with no flag. The property names the program. */
@EnabledIfSystemProperty(named = "podrace.kubectl", matches = ".+")
class KubectlIT {
  @TempDir Path folder;

  private String kubectl(String arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(System.getProperty("podrace.kubectl")));
    command.addAll(List.of(arguments.split(" ")));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of("KUBECONFIG", folder.resolve("config").toString(), "HOME", folder.toString()));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("kubectl %s: %s", arguments, output).isZero();
    return output;
  }

  @Test
  @org.junit.jupiter.api.Timeout(120)
  void aDeploymentIsRolledOutAndBackAndItsNodeIsDrained() throws Exception {
    try (LocalCluster cluster = new LocalCluster(2, new ScriptedRuntime(), () -> Overrides.NONE);
        ClusterServer server = new ClusterServer(cluster)) {
      new KubeconfigFile(folder.resolve("config"), server).path();
      cluster.runClock();
      Path manifest =
          Files.writeString(
              folder.resolve("web.yaml"),
              kubectl("create deployment web --image=app:1 --replicas=2 --dry-run=client -o yaml"));
      kubectl("apply -f " + manifest);
      kubectl("wait --for=condition=Available deployment/web");
      Files.writeString(manifest, Files.readString(manifest).replace("app:1", "app:2"));
      assertThat(kubectl("apply -f " + manifest)).isEqualTo("deployment.apps/web configured\n");
      assertThat(kubectl("rollout status deployment/web")).contains("successfully rolled out");
      kubectl("rollout undo deployment/web");
      kubectl("scale deployment/web --replicas=4");
      kubectl("expose deployment/web --port=80");
      kubectl("create poddisruptionbudget web --selector=app=web --min-available=1");
      kubectl("rollout status deployment/web");
      assertThat(kubectl("drain node-1")).contains("node/node-1 drained");
      kubectl("rollout status deployment/web");
      assertThat(kubectl("get pods -o wide --no-headers").lines())
          .hasSize(4)
          .allMatch(line -> line.matches("web-\\S+ +1/1 +Running .* node-2"));
      assertThat(kubectl("describe deployment,service,pods,nodes"))
          .contains("app:1", "ScalingReplicaSet", "10.102.0.", "Started");
    }
  }
}
