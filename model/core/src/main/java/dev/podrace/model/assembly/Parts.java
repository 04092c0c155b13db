package dev.podrace.model.assembly;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.control.ManifestDirectory;
import dev.podrace.model.control.NodeStrains;
import dev.podrace.model.health.Health;
import dev.podrace.model.health.HealthTracker;
import dev.podrace.model.memory.ApiHost;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.memory.InMemoryEngine;
import dev.podrace.model.memory.InMemoryImages;
import dev.podrace.model.memory.InMemoryManifests;
import dev.podrace.model.memory.InMemoryNode;
import dev.podrace.model.memory.InMemoryVolumes;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.memory.VolumeHost;
import dev.podrace.model.mirror.StaticPodSlots;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.Leases;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pleg.CacheEntry;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.NodeMonitor;
import dev.podrace.model.port.NodeState;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.prober.ProbeKey;
import dev.podrace.model.prober.ProbeResults;
import dev.podrace.model.prober.ProbeRun;
import dev.podrace.model.shim.SandboxEngine;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.model.volume.VolumeStates;
import dev.podrace.model.volume.VolumeTable;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.PodBackOff;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A node's components, and its ports in memory. */
public final class Parts {
  private static final List<Part<?, ?>> ALL = new ArrayList<>();

  public static final Part<PodWorkers, Map<PodUid, PodWorker>> WORKERS =
      listed(Part.component("workers", PodWorkers.class, Map.of(), PodWorkers::create));
  public static final Part<BackOffs, Map<PodUid, PodBackOff>> BACK_OFFS =
      listed(Part.component("back-offs", BackOffs.class, Map.of(), BackOffs::create));
  public static final Part<PodCache, Map<PodUid, CacheEntry>> CACHE =
      listed(Part.component("cache", PodCache.class, Map.of(), PodCache::create));
  public static final Part<StatusStore, Map<PodUid, StoredStatus>> STATUSES =
      listed(Part.component("statuses", StatusStore.class, Map.of(), StatusStore::create));
  public static final Part<ProbeResults, Map<PodUid, Map<ProbeKey, ProbeRun>>> PROBE_RESULTS =
      listed(Part.component("probe results", ProbeResults.class, Map.of(), ProbeResults::create));
  public static final Part<StaticPodSlots, Map<PodName, List<PodUid>>> SLOTS =
      listed(Part.component("slots", StaticPodSlots.class, Map.of(), StaticPodSlots::create));
  public static final Part<HealthTracker, Health> HEALTH =
      listed(Part.component("health", HealthTracker.class, Health.STARTING, HealthTracker::create));
  public static final Part<NetworkReadiness, Map<SandboxId, Boolean>> READINESS =
      listed(
          Part.component("readiness", NetworkReadiness.class, Map.of(), NetworkReadiness::create));
  public static final Part<VolumeStates, VolumeTable> VOLUME_STATES =
      listed(
          Part.component(
              "volume states", VolumeStates.class, VolumeTable.STARTING, VolumeStates::create));

  public static final Part<ApiHost, InMemoryApiServer.Contents> API =
      listed(
          Part.port(
              "api",
              ApiHost.class,
              InMemoryApiServer.Contents.EMPTY,
              (node, contents) -> new InMemoryApiServer(contents),
              InMemoryApiServer::snapshot,
              ApiServer.class));
  public static final Part<ManifestDirectory, Map<PodName, Pod>> MANIFESTS =
      listed(
          Part.port(
              "manifests",
              ManifestDirectory.class,
              Map.of(),
              (node, files) -> new InMemoryManifests(files),
              InMemoryManifests::snapshot,
              ManifestSource.class));
  public static final Part<ProcessHost, EngineState> ENGINE =
      listed(
          Part.port(
              "engine",
              ProcessHost.class,
              EngineState.EMPTY,
              (node, state) -> new InMemoryEngine(state, node.host()),
              InMemoryEngine::snapshot,
              SandboxEngine.class,
              ProbeRunner.class));
  public static final Part<ImageHost, InMemoryImages.Contents> IMAGES =
      listed(
          Part.port(
              "images",
              ImageHost.class,
              InMemoryImages.Contents.ALL_PRESENT,
              (node, contents) -> new InMemoryImages(contents, node.host()),
              InMemoryImages::snapshot,
              Images.class));
  public static final Part<VolumeHost, Map<PodUid, VolumeHost.Mount>> VOLUMES =
      listed(
          Part.port(
              "volumes",
              VolumeHost.class,
              Map.of(),
              (node, mounts) -> new InMemoryVolumes(mounts, node.host()),
              InMemoryVolumes::snapshot,
              Volumes.class));
  public static final Part<NetworkPlugin, Leases> NETWORK =
      listed(
          Part.port(
              "network",
              NetworkPlugin.class,
              PoolNetworkPlugin.ALL_FREE,
              (node, leases) ->
                  new PoolNetworkPlugin(AddressPool.create(node.concurrency(), leases)),
              PoolNetworkPlugin::snapshot,
              NetworkPlugin.class));

  public static final Part<NodeStrains, NodeState> NODE =
      listed(
          Part.port(
              "node",
              NodeStrains.class,
              NodeState.CALM,
              (node, state) -> new InMemoryNode(state),
              InMemoryNode::read,
              NodeMonitor.class));

  private Parts() {}

  /** Finds the part that has this interface. */
  public static Optional<Part<?, ?>> ofType(Class<?> type) {
    return Lists.last(ALL, part -> type.isAssignableFrom(part.type()));
  }

  private static <I, S> Part<I, S> listed(Part<I, S> part) {
    ALL.add(part);
    return part;
  }
}
