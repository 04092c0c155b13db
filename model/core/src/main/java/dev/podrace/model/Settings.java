package dev.podrace.model;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.control.Scripts;
import dev.podrace.model.driver.Driver;
import dev.podrace.model.driver.ManualDriver;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.ThreadedDriver;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.EventRecorder;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.model.port.Volumes;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a builder was given. A port that is null is to be in memory. */
record Settings(
    Concurrency concurrency,
    KubeletParts.NodeInfo node,
    EventRecorder recorder,
    int speedUp,
    @Nullable ManualClock clock,
    @Nullable ApiServer api,
    @Nullable ManifestSource manifests,
    @Nullable ContainerRuntime runtime,
    @Nullable ProbeRunner prober,
    @Nullable NetworkPlugin plugin,
    @Nullable Images images,
    @Nullable Volumes volumes,
    @Nullable VolumeDriver volumeDriver,
    @Nullable Scripts scripts) {
  Settings {
    if (runtime != null && plugin != null) {
      throw new IllegalStateException(
          "only the in-memory runtime calls the network plug-in: give one or the other");
    }
    if (runtime != null && scripts != null) {
      throw new IllegalStateException(
          "only the in-memory runtime plays scripts: give one or the other");
    }
    if (volumes != null && volumeDriver != null) {
      throw new IllegalStateException(
          "only the kubelet's own volume manager calls the volume driver: give one or the other");
    }
    if (clock != null && speedUp != 1) {
      throw new IllegalStateException("a manual clock has no speed: give a clock or a speed-up");
    }
  }

  <P> Driver<P> driver(String name, Map<Stage<P>, Duration> periodic) {
    return clock == null
        ? new ThreadedDriver<>(name, speedUp, periodic)
        : new ManualDriver<>(clock.timeline, periodic);
  }
}
