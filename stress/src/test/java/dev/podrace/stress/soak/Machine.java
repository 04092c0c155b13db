package dev.podrace.stress.soak;

import dev.podrace.model.Kubelet;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.driver.ThreadedDriver;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.HostParts;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.memory.InMemoryEngine;
import dev.podrace.model.memory.InMemoryImages;
import dev.podrace.model.memory.InMemoryManifests;
import dev.podrace.model.memory.InMemoryVolumes;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.shim.SandboxEngine;
import dev.podrace.model.shim.ShimRuntime;
import dev.podrace.stress.node.Around;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that outlives a kubelet: the in-memory ports, and the threads on which processes act. */
final class Machine implements AutoCloseable {
  static final int SPEED_UP = 20;

  private final ThreadedDriver<HostParts> host =
      new ThreadedDriver<>(Concurrency.LOCK_FREE, "host", SPEED_UP, Map.of());

  final InMemoryApiServer api = new InMemoryApiServer(InMemoryApiServer.Contents.EMPTY);
  final InMemoryManifests manifests = new InMemoryManifests(Map.of());
  final InMemoryEngine engine = new InMemoryEngine(EngineState.EMPTY, host.wakeups());
  final InMemoryImages images =
      new InMemoryImages(InMemoryImages.Contents.ALL_PRESENT, host.wakeups());
  final InMemoryVolumes volumes = new InMemoryVolumes(Map.of(), host.wakeups());
  final PoolNetworkPlugin plugin;

  private final Concurrency concurrency;
  private volatile NetworkReadiness readiness;
  private volatile ContainerRuntime shim;

  Machine(Concurrency concurrency) {
    this.concurrency = concurrency;
    this.plugin =
        new PoolNetworkPlugin(AddressPool.create(concurrency, PoolNetworkPlugin.ALL_FREE));
    host.start(new HostParts(engine, images, volumes, host.wakeups()));
  }

  /** Starts a kubelet whose every call on a port goes through {@code around}. */
  Kubelet startKubelet(Around around) {
    SandboxEngine sandboxes = Around.wrap(SandboxEngine.class, engine, around);
    NetworkPlugin network = Around.wrap(NetworkPlugin.class, plugin, around);
    InvocationHandler currentShim =
        (proxy, method, arguments) -> {
          // Each new kubelet begins with this call, and the shim's memory dies with the old one.
          if (method.getName().equals("onContainerStopped")) {
            readiness = NetworkReadiness.create(concurrency, Map.of());
            shim = new ShimRuntime(sandboxes, network, readiness);
          }
          return Around.invoke(method, shim, arguments);
        };
    Class<?>[] types = {ContainerRuntime.class};
    return Kubelet.builder()
        .concurrency(concurrency)
        .speedUp(SPEED_UP)
        .apiServer(Around.wrap(ApiServer.class, api, around))
        .manifestSource(Around.wrap(ManifestSource.class, manifests, around))
        .images(Around.wrap(Images.class, images, around))
        .volumes(Around.wrap(Volumes.class, volumes, around))
        .runtime(
            (ContainerRuntime)
                Proxy.newProxyInstance(types[0].getClassLoader(), types, currentShim),
            Around.wrap(ProbeRunner.class, engine, around))
        .start();
  }

  NetworkReadiness readiness() {
    return readiness;
  }

  /** Returns the pod's containers that run. */
  List<ContainerInfo> running(PodUid pod) {
    return engine.listContainers(Optional.of(pod)).stream()
        .filter(container -> container.state() == ContainerInfo.State.RUNNING)
        .toList();
  }

  @Override
  public void close() {
    host.close();
  }
}
