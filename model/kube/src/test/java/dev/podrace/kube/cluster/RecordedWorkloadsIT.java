package dev.podrace.kube.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.kube.node.ClusterNode;
import dev.podrace.kube.node.ScriptedRuntime;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.assembly.Overrides;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Our controllers leave each scenario as Kubernetes 1.34's did, after every step. */
class RecordedWorkloadsIT {
  /** How long the real cluster must show no change to count as at rest. */
  private static final Duration QUIET = Duration.ofSeconds(6);

  private static final int NODES = 2;

  @TestFactory
  Stream<DynamicTest> eachStepEndsAsOnTheRealCluster() throws IOException {
    Tree recorded = Recordings.read("workloads");
    return WorkloadScenario.all().stream()
        .map(
            scenario ->
                DynamicTest.dynamicTest(
                    scenario.name(),
                    () -> {
                      try (LocalCluster cluster =
                          new LocalCluster(NODES, new ScriptedRuntime(), () -> Overrides.NONE)) {
                        List<Tree> ours =
                            scenario.play(
                                Api.of(cluster::handle),
                                new WorkloadScenario.World() {
                                  @Override
                                  public void pass(Duration time) {
                                    cluster.advance(time);
                                  }

                                  @Override
                                  public Tree atRest(Supplier<Tree> snapshot) {
                                    return untilQuiet(snapshot, this);
                                  }

                                  @Override
                                  public void loseNode(String node) {
                                    cluster.node(node).setConnected(false);
                                  }
                                });
                        assertThat(
                                Recordings.differences(
                                    scenario.name(), recorded.get(scenario.name()), Tree.of(ours)))
                            .isEmpty();
                      }
                    }));
  }

  private static Tree untilQuiet(Supplier<Tree> snapshot, WorkloadScenario.World world) {
    Tree last = Tree.MISSING;
    for (int same = 0; same < 2; ) {
      world.pass(last.exists() ? QUIET.dividedBy(2) : Duration.ofSeconds(1));
      Tree now = snapshot.get();
      same = now.equals(last) ? same + 1 : 0;
      last = now;
    }
    return last;
  }

  /** The real control plane gets podrace's nodes, so that the same scripts run on both sides. */
  @Test
  @EnabledIfSystemProperty(named = Recordings.PROPERTY, matches = ".+")
  void record() throws Exception {
    Config config = Api.configIn(System.getProperty(Recordings.PROPERTY));
    Api real = Api.of(config);
    Map<String, ClusterNode> nodes = new HashMap<>();
    ExecutorService players = Executors.newCachedThreadPool();
    try (KubernetesClient client = new KubernetesClientBuilder().withConfig(config).build()) {
      for (int i = 1; i <= NODES; i++) {
        nodes.put(
            "node-" + i,
            ClusterNode.builder(client, "node-" + i).nodeIp("192.0.2." + i).withoutTaint().start());
        assertThat(nodes.get("node-" + i).awaitReady(Duration.ofMinutes(1))).isTrue();
      }
      WorkloadScenario.World world =
          new WorkloadScenario.World() {
            @Override
            public void pass(Duration time) {
              try {
                Thread.sleep(time.toMillis());
              } catch (InterruptedException e) {
                throw new IllegalStateException(e);
              }
            }

            @Override
            public Tree atRest(Supplier<Tree> snapshot) {
              return untilQuiet(snapshot, this);
            }

            @Override
            public void loseNode(String node) {
              nodes.get(node).close();
            }
          };
      Map<String, Future<List<Tree>>> games = new TreeMap<>();
      for (WorkloadScenario scenario : WorkloadScenario.all()) {
        if (scenario.playsAlone()) {
          for (Future<?> earlier : games.values()) {
            earlier.get();
          }
        }
        games.put(scenario.name(), players.submit(() -> scenario.play(real, world)));
        world.pass(Duration.ofSeconds(1));
      }
      Tree all = Tree.EMPTY;
      for (String name : games.keySet()) {
        all = all.with(name, games.get(name).get());
      }
      Recordings.write("workloads", all);
    } finally {
      players.shutdownNow();
      nodes.values().forEach(ClusterNode::close);
    }
  }
}
