package dev.podrace.model;

import dev.podrace.model.control.ManifestDirectory;
import dev.podrace.model.control.Scripts;
import dev.podrace.model.control.Workloads;
import dev.podrace.model.driver.Driver;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.Wiring;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.HostParts;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.memory.InMemoryEngine;
import dev.podrace.model.memory.InMemoryImages;
import dev.podrace.model.memory.InMemoryManifests;
import dev.podrace.model.memory.InMemoryVolumes;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.memory.ScriptedEngine;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.shim.ShimRuntime;
import dev.podrace.model.volume.ReconcileVolumes;
import dev.podrace.model.volume.VolumeManager;
import dev.podrace.model.volume.VolumeStates;
import dev.podrace.model.volume.VolumeTable;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The ports and the host's passes, which outlast a restart, and the wiring of a kubelet to them.
 */
final class Machine implements AutoCloseable {
  /** What a restart replaces. */
  record Incarnation(
      Driver<KubeletParts> driver,
      KubeletParts parts,
      @Nullable Driver<VolumeManager> volumeManager) {
    void close() {
      driver.close();
      if (volumeManager != null) {
        volumeManager.close();
      }
    }
  }

  private final Settings settings;
  private final Driver<HostParts> host;
  private final InMemoryEngine engine;
  private final ManifestSource manifests;
  private final ApiServer api;
  private final Images images;
  private final Volumes volumes;
  private final NetworkPlugin plugin;

  Machine(Settings settings) {
    this.settings = settings;
    this.host = settings.driver("host", Map.of());
    Scripts scripts = settings.scripts();
    this.engine =
        scripts == null
            ? new InMemoryEngine(EngineState.EMPTY, host.wakeups())
            : new ScriptedEngine(scripts, host.wakeups());
    InMemoryImages ownImages =
        new InMemoryImages(InMemoryImages.Contents.ALL_PRESENT, host.wakeups());
    this.images = Objects.requireNonNullElse(settings.images(), ownImages);
    InMemoryVolumes ownVolumes = new InMemoryVolumes(Map.of(), host.wakeups());
    this.volumes = Objects.requireNonNullElse(settings.volumes(), ownVolumes);
    this.manifests =
        Objects.requireNonNullElse(settings.manifests(), new InMemoryManifests(Map.of()));
    this.api =
        Objects.requireNonNullElse(
            settings.api(), new InMemoryApiServer(InMemoryApiServer.Contents.EMPTY));
    this.plugin =
        Objects.requireNonNullElse(
            settings.plugin(),
            new PoolNetworkPlugin(
                AddressPool.create(settings.concurrency(), PoolNetworkPlugin.ALL_FREE)));
    host.start(new HostParts(engine, ownImages, ownVolumes, host.wakeups()));
  }

  ApiServer api() {
    return api;
  }

  ManifestDirectory manifests() {
    if (manifests instanceof InMemoryManifests directory) {
      return directory;
    }
    throw new IllegalStateException("this kubelet reads the manifest source that it was given");
  }

  Workloads workloads() {
    if (settings.runtime() != null) {
      throw new IllegalStateException("this kubelet uses the runtime that it was given");
    }
    return engine;
  }

  /** Starts a kubelet that remembers nothing. */
  Incarnation launch() {
    Map<Stage<KubeletParts>, Duration> periodic = new LinkedHashMap<>();
    Wiring.periodicPasses().forEach(each -> periodic.put(each.pass(), each.period()));
    Driver<KubeletParts> driver = settings.driver("kubelet", periodic);
    Wakeups<KubeletParts> wakeups = driver.wakeups();
    ContainerRuntime runtime =
        Objects.requireNonNullElse(
            settings.runtime(),
            new ShimRuntime(
                engine, plugin, NetworkReadiness.create(settings.concurrency(), Map.of())));
    ProbeRunner prober = Objects.requireNonNullElse(settings.prober(), engine);
    VolumeDriver csi = settings.volumeDriver();
    Driver<VolumeManager> volumeManager = null;
    Volumes mounts = volumes;
    if (csi != null) {
      volumeManager = settings.driver("volumes", Map.of());
      VolumeManager manager =
          new VolumeManager(
              VolumeStates.create(settings.concurrency(), VolumeTable.STARTING),
              csi,
              volumeManager.wakeups(),
              Wiring.onSettled(wakeups));
      volumeManager.start(manager);
      manager.wakeups().wake(new ReconcileVolumes());
      mounts = manager;
    }
    KubeletParts.Ports ports =
        new KubeletParts.Ports(
            api, manifests, runtime, images, mounts, prober, settings.recorder());
    KubeletParts parts =
        KubeletParts.starting(settings.concurrency(), ports, settings.node(), wakeups);
    api.onPodsChanged(Wiring.onPodsChanged(wakeups));
    manifests.onPodsChanged(Wiring.onPodsChanged(wakeups));
    runtime.onContainerStopped(Wiring.onContainerStopped(wakeups));
    runtime.onHookEnded(Wiring.onSettled(wakeups));
    images.onSettled(Wiring.onSettled(wakeups));
    volumes.onSettled(Wiring.onSettled(wakeups));
    driver.start(parts);
    return new Incarnation(driver, parts, volumeManager);
  }

  @Override
  public void close() {
    host.close();
  }
}
