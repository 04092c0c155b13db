package dev.podrace.cri;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.podrace.cri.wire.Wire;
import dev.podrace.kube.node.NodeRuntime;
import dev.podrace.model.Kubelet;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.Pod;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** A node's runtime behind a CRI socket. It connects when it is first used, and again as needed. */
public final class CriRuntime implements NodeRuntime, AutoCloseable {
  private static final Duration HEALTH_DEADLINE = Duration.ofSeconds(10);
  private static final List<String> NEEDED = List.of("RuntimeReady", "NetworkReady");
  private static final ThreadFactory DAEMONS =
      new ThreadFactoryBuilder().setDaemon(true).setNameFormat("podrace-runtime-%d").build();

  private final ExecutorService threads = Executors.newCachedThreadPool(DAEMONS);
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(DAEMONS);
  private final CriChannel cri;
  private final Marks marks;
  private final Inventory inventory;
  private final String nodeIp;
  private final Path root;

  /** Creates the runtime of one node, which keeps its pods' files under the root. */
  public CriRuntime(Path socket, String nodeName, String nodeIp, Path root) {
    this.cri = new CriChannel(socket);
    this.marks = new Marks(nodeName);
    this.inventory = new Inventory(cri, marks);
    this.nodeIp = nodeIp;
    this.root = root;
  }

  @Override
  public void plugInto(Kubelet.Builder kubelet, Pods pods) {
    Specs specs = new Specs(pods);
    PodDirectories directories = new PodDirectories(root, specs);
    Handlers handlers = new Handlers(cri, inventory, specs, nodeIp);
    CriImages images = new CriImages(cri, threads);
    CriContainers containers =
        new CriContainers(
            handlers,
            new Configs(marks, directories, Suppliers.memoize(() -> CgroupParent.of(cri))::get),
            images,
            threads);
    long period = ExitWatch.PERIOD.toMillis();
    var unused =
        clock.scheduleWithFixedDelay(containers.exits(), period, period, TimeUnit.MILLISECONDS);
    kubelet.runtime(containers, handlers).images(images).volumes(directories);
  }

  @Override
  public Optional<String> unsupported(Pod pod) {
    return Support.unsupported(pod);
  }

  @Override
  public List<Instance> instances(PodUid pod, String container) {
    return inventory.instances(pod, container);
  }

  @Override
  public String version() {
    return inventory.version().getRuntimeName() + "://" + inventory.version().getRuntimeVersion();
  }

  @Override
  public Optional<String> trouble() {
    try {
      return cri
          .call("Status", CriChannel.NOTHING, Wire.Health.getDefaultInstance(), HEALTH_DEADLINE)
          .getConditions()
          .getAllList()
          .stream()
          .filter(condition -> NEEDED.contains(condition.getType()) && !condition.getHolds())
          .map(condition -> condition.getType() + " is false: " + condition.getMessage())
          .findFirst();
    } catch (PortException e) {
      return Optional.of("the runtime does not answer: " + e.getMessage());
    }
  }

  /** Ends the calls in flight. It stops no container. */
  @Override
  public void close() {
    clock.shutdownNow();
    cri.close();
    threads.shutdownNow();
  }
}
