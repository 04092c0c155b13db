package dev.podrace.bench.cluster;

import static java.util.Objects.requireNonNull;

import dev.podrace.kube.cluster.ClusterServer;
import dev.podrace.kube.cluster.LocalCluster;
import dev.podrace.kube.node.ScriptedRuntime;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.assembly.Overrides;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** Prints how long a later cluster takes to start, and how time and heap grow with its pods. */
public final class Clusters {
  private static final int STARTS = 21;
  private static final int REPLICAS = 100;

  private Clusters() {}

  public static void main(String[] args) {
    long[] starts =
        LongStream.range(0, STARTS).map(any -> startMicros()).skip(1).sorted().toArray();
    System.out.printf(
        Locale.ROOT,
        "a later cluster and its server: median %.1f ms, slowest %.1f ms%n",
        starts[starts.length / 2] / 1e3,
        starts[starts.length - 1] / 1e3);
    run(2_000); // Warms the code up.
    for (int pods : List.of(1_000, 10_000)) {
      System.out.println(run(pods));
    }
  }

  private static LocalCluster start(int nodes) {
    return new LocalCluster(nodes, new ScriptedRuntime(), () -> Overrides.NONE);
  }

  private static long startMicros() {
    long start = System.nanoTime();
    try (LocalCluster cluster = start(LocalCluster.USUAL_NODES);
        ClusterServer server = new ClusterServer(cluster)) {
      requireNonNull(server.authority());
      return (System.nanoTime() - start) / 1000;
    }
  }

  private static String run(int pods) {
    try (LocalCluster cluster = start(LocalCluster.USUAL_NODES)) {
      long heap = heap();
      long start = System.nanoTime();
      for (int i = 0; i < pods / REPLICAS; i++) {
        cluster.kinds().view(Resources.DEPLOYMENTS).create(deployment("web-" + i));
      }
      cluster.advance(Duration.ZERO);
      double millis = (System.nanoTime() - start) / 1e6;
      long available =
          cluster.kinds().view(Resources.DEPLOYMENTS).list().stream()
              .mapToLong(each -> each.at("status.availableReplicas").number())
              .sum();
      if (available != pods) {
        throw new IllegalStateException(
            "only " + available + " of " + pods + " pods are available");
      }
      return String.format(
          Locale.ROOT,
          "%,d pods available: %,.0f ms, %.2f ms and %.1f KiB a pod",
          pods,
          millis,
          millis / pods,
          (heap() - heap) / 1024.0 / pods);
    }
  }

  private static Tree deployment(String name) {
    Tree labels = Tree.map("app", name);
    return Tree.map(
            "apiVersion",
            "apps/v1",
            "kind",
            "Deployment",
            "metadata",
            Tree.map("namespace", "default", "name", name))
        .withAt("spec.replicas", REPLICAS)
        .withAt("spec.selector.matchLabels", labels)
        .withAt("spec.template.metadata.labels", labels)
        .withAt(
            "spec.template.spec.containers", Tree.list(Tree.map("name", "app", "image", "app:1")));
  }

  private static long heap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
