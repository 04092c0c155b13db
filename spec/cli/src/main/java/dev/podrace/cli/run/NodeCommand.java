package dev.podrace.cli.run;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Only the options: {@link NodeProcess} has the client and gRPC, which no other command loads. */
@Command(
    name = "node",
    description = "Be a node of the cluster that a kubeconfig names, until SIGTERM.",
    sortOptions = false)
public final class NodeCommand implements Callable<Integer> {
  private final Console console;

  @Option(
      names = "--kubeconfig",
      required = true,
      paramLabel = "FILE",
      description = "The cluster, and who the node is there.")
  Path kubeconfig = Path.of("");

  @Option(
      names = "--container-runtime-endpoint",
      paramLabel = "unix://PATH",
      description = "A CRI runtime's socket. Without it, containers are in memory.")
  @Nullable String endpoint;

  @Option(
      names = "--hostname-override",
      paramLabel = "NAME",
      description = "The node's name. The default is the host's.")
  @Nullable String name;

  @Option(
      names = "--node-ip",
      paramLabel = "ADDRESS",
      description = "The node's address. The default is ${DEFAULT-VALUE}.")
  String ip = "127.0.0.1";

  @Option(
      names = "--pod-manifest-path",
      paramLabel = "DIR",
      description = "A directory of static pods.")
  @Nullable Path manifests;

  @Option(
      names = "--healthz-port",
      paramLabel = "PORT",
      description = "Serve /healthz on this port of the loopback address.")
  int healthPort;

  @Option(
      names = "--root-dir",
      paramLabel = "DIR",
      description = "Where real pods' volumes and logs go. The default is ${DEFAULT-VALUE}.")
  Path root = Path.of("/var/lib/podrace");

  @Option(
      names = "--no-taint",
      description = "Register without the taint, so that a scheduler sends the node any pod.")
  boolean noTaint;

  public NodeCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws InterruptedException {
    new NodeProcess(this, console).run();
    return Exit.OK.code;
  }
}
