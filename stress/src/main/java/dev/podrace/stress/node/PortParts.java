package dev.podrace.stress.node;

import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.memory.InMemoryEngine;
import dev.podrace.model.memory.InMemoryImages;
import dev.podrace.model.memory.InMemoryManifests;
import dev.podrace.model.memory.InMemoryVolumes;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.memory.VolumeHost;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.Leases;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.NetworkPlugin;
import java.util.Map;

/** The in-memory ports as parts. Nobody listens to them. */
final class PortParts {
  static final Part<ApiServer, InMemoryApiServer.Contents> API =
      new Part<>(
          ApiServer.class,
          InMemoryApiServer.Contents.EMPTY,
          (any, contents) -> new InMemoryApiServer(contents),
          api -> ((InMemoryApiServer) api).snapshot());

  static final Part<ManifestSource, Map<PodName, Pod>> MANIFESTS =
      new Part<>(
          ManifestSource.class,
          Map.of(),
          (any, pods) -> new InMemoryManifests(pods),
          manifests -> ((InMemoryManifests) manifests).snapshot());

  static final Part<ProcessHost, EngineState> ENGINE =
      new Part<>(
          ProcessHost.class,
          EngineState.EMPTY,
          (any, state) -> new InMemoryEngine(state, new IdleHost()),
          engine -> ((InMemoryEngine) engine).snapshot());

  static final Part<Images, InMemoryImages.Contents> IMAGES =
      new Part<>(
          Images.class,
          InMemoryImages.Contents.ALL_PRESENT,
          (any, contents) -> new InMemoryImages(contents, new IdleHost()),
          images -> ((InMemoryImages) images).snapshot());

  static final Part<VolumeHost, Map<PodUid, VolumeHost.Mount>> VOLUMES =
      new Part<>(
          VolumeHost.class,
          Map.of(),
          (any, mounts) -> new InMemoryVolumes(mounts, new IdleHost()),
          volumes -> ((InMemoryVolumes) volumes).snapshot());

  static final Part<NetworkPlugin, Leases> PLUGIN =
      new Part<>(
          NetworkPlugin.class,
          PoolNetworkPlugin.ALL_FREE,
          (concurrency, leases) -> new PoolNetworkPlugin(AddressPool.create(concurrency, leases)),
          plugin -> ((PoolNetworkPlugin) plugin).snapshot());

  private PortParts() {}
}
