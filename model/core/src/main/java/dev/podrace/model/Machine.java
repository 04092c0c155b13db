package dev.podrace.model;

import dev.podrace.model.assembly.Assembly;
import dev.podrace.model.assembly.Overrides;
import dev.podrace.model.assembly.Part;
import dev.podrace.model.assembly.Parts;
import dev.podrace.model.control.ManifestDirectory;
import dev.podrace.model.control.NodeStrains;
import dev.podrace.model.control.Scripts;
import dev.podrace.model.control.Workloads;
import dev.podrace.model.driver.Driver;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.Periods;
import dev.podrace.model.memory.HostParts;
import dev.podrace.model.memory.ScriptedEngine;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.volume.ReconcileVolumes;
import dev.podrace.model.volume.VolumeManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the assembly on threads. Its ports and the host's passes outlast a restart. */
final class Machine implements AutoCloseable {
  private final Settings settings;
  private final Driver<HostParts> host;

  private final Map<Part<?, ?>, Object> inMemory = new HashMap<>();

  /** One life of the kubelet, which begins by remembering nothing. */
  final class Incarnation extends Assembly {
    final KubeletParts parts;

    private final Overrides overrides = settings.overrides().get();
    private final Map<Class<?>, Object> given = new HashMap<>(settings.ports());
    private final List<Driver<?>> drivers = new ArrayList<>();

    Incarnation() {
      Map<Stage<KubeletParts>, Duration> periodic = new LinkedHashMap<>(Periods.passes());
      periodic.putAll(overrides.periodicPasses());
      Driver<KubeletParts> driver = settings.driver("kubelet", periodic);
      drivers.add(driver);
      if (given.get(VolumeDriver.class) instanceof VolumeDriver csi) {
        Driver<VolumeManager> volumes = settings.driver("volumes", Map.of());
        drivers.add(volumes);
        VolumeManager manager = volumeManager(csi, volumes.wakeups(), driver.wakeups());
        volumes.start(manager);
        volumes.wakeups().wake(new ReconcileVolumes());
        given.put(Volumes.class, manager);
      }
      parts = kubelet(settings.node(), event -> {}, driver.wakeups());
      KubeletParts.Ports ports = parts.ports();
      Stream.of(ports.api(), ports.manifests(), ports.runtime(), ports.images(), ports.volumes())
          .forEach(port -> listen(port, driver.wakeups()));
      driver.start(parts, overrides::run);
    }

    @Override
    protected <I> I objectOf(Part<I, ?> part) {
      return part.isComponent() ? create(part) : inMemory(part);
    }

    @Override
    protected <T> T hand(Class<T> type, T shipped) {
      return overrides.hand(type, type.cast(given.getOrDefault(type, shipped)));
    }

    void close() {
      drivers.forEach(Driver::close);
    }
  }

  Machine(Settings settings) {
    this.settings = settings;
    this.host = settings.driver("host", Map.of());

    if (settings.ports().get(Scripts.class) instanceof Scripts scripts) {
      inMemory.put(Parts.ENGINE, new ScriptedEngine(scripts, strains(), host.wakeups()));
    }
  }

  /** Starts the machine's passes, and its first kubelet. */
  Incarnation start() {
    Assembly machine =
        new Assembly() {
          @Override
          protected <I> I objectOf(Part<I, ?> part) {
            return inMemory(part);
          }
        };
    host.start(machine.host(host.wakeups()));
    return new Incarnation();
  }

  ApiServer api() {
    return settings.ports().get(ApiServer.class) instanceof ApiServer given
        ? given
        : inMemory(Parts.API);
  }

  ManifestDirectory manifests() {
    if (settings.has(ManifestSource.class)) {
      throw new IllegalStateException("this kubelet reads the manifest source that it was given");
    }
    return inMemory(Parts.MANIFESTS);
  }

  NodeStrains strains() {
    return inMemory(Parts.NODE);
  }

  Workloads workloads() {
    if (settings.has(ContainerRuntime.class)) {
      throw new IllegalStateException("this kubelet uses the runtime that it was given");
    }
    return inMemory(Parts.ENGINE);
  }

  /** The first kubelet asks for every port, so later calls only read. */
  private <I> I inMemory(Part<I, ?> part) {
    return part.type().cast(inMemory.computeIfAbsent(part, absent -> create(part)));
  }

  private <I> I create(Part<I, ?> part) {
    return part.create(new Part.Context(settings.concurrencyOf(part), host.wakeups()));
  }

  @Override
  public void close() {
    host.close();
  }
}
