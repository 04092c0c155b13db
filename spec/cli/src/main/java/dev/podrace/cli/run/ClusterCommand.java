package dev.podrace.cli.run;

import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.kube.cluster.ClusterServer;
import dev.podrace.kube.cluster.KubeconfigFile;
import dev.podrace.kube.cluster.LocalCluster;
import dev.podrace.kube.node.ScriptedRuntime;
import dev.podrace.model.assembly.Overrides;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Serves the embedded cluster, on a clock that runs in real time. */
@Command(
    name = "cluster",
    description = "Serve a whole cluster in memory on the loopback address, until SIGTERM.",
    sortOptions = false)
public final class ClusterCommand implements Callable<Integer> {
  private final Console console;

  @Option(
      names = "--write-kubeconfig",
      required = true,
      paramLabel = "FILE",
      description = "Appears once the cluster is ready, and goes with it.")
  Path kubeconfig = Path.of("");

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "The count of nodes. The default is ${DEFAULT-VALUE}.")
  int nodes = LocalCluster.USUAL_NODES;

  public ClusterCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    try {
      LocalCluster.requireNodeCount(nodes);
    } catch (IllegalArgumentException e) {
      throw new BadInput("--nodes: " + e.getMessage(), e);
    }
    try {
      serve();
    } catch (FileAlreadyExistsException e) {
      throw new BadInput(
          kubeconfig + ": exists, and is not as podrace wrote it: remove it, or name another file",
          e);
    } catch (IOException e) {
      throw BadInput.unwritable(kubeconfig, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Exit.OK.code;
  }

  private void serve() throws IOException, InterruptedException {

    KubeconfigFile.makeRoom(kubeconfig);
    try (LocalCluster cluster =
            new LocalCluster(nodes, new ScriptedRuntime(), () -> Overrides.NONE);
        ClusterServer server = new ClusterServer(cluster);
        KubeconfigFile file = new KubeconfigFile(kubeconfig, server)) {
      Runtime.getRuntime().addShutdownHook(new Thread(file::close));
      cluster.runClock();
      console.line("The cluster is ready at " + server.url() + ". Its kubeconfig is " + kubeconfig);
      new CountDownLatch(1).await();
    }
  }
}
