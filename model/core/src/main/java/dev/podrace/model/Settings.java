package dev.podrace.model;

import dev.podrace.model.assembly.Overrides;
import dev.podrace.model.assembly.Part;
import dev.podrace.model.assembly.Parts;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.control.Scripts;
import dev.podrace.model.driver.Driver;
import dev.podrace.model.driver.ManualDriver;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.ThreadedDriver;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.model.port.Volumes;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a builder was given. {@code ports} are by their interfaces; any other is to be in memory.
 */
record Settings(
    @Nullable Concurrency chosen,
    KubeletParts.NodeInfo node,
    int speedUp,
    @Nullable ManualClock clock,
    Map<Class<?>, Object> ports,
    Supplier<Overrides> overrides) {
  Settings {
    ports = Map.copyOf(ports);
    if (ports.containsKey(ContainerRuntime.class) && ports.containsKey(NetworkPlugin.class)) {
      throw new IllegalStateException(
          "only the in-memory runtime calls the network plug-in: give one or the other");
    }
    if (ports.containsKey(ContainerRuntime.class) && ports.containsKey(Scripts.class)) {
      throw new IllegalStateException(
          "only the in-memory runtime plays scripts: give one or the other");
    }
    if (ports.containsKey(Volumes.class) && ports.containsKey(VolumeDriver.class)) {
      throw new IllegalStateException(
          "only the kubelet's own volume manager calls the volume driver: give one or the other");
    }
    if (clock != null && speedUp != 1) {
      throw new IllegalStateException("a manual clock has no speed: give a clock or a speed-up");
    }
  }

  Concurrency concurrency() {
    return Objects.requireNonNullElse(chosen, Concurrency.LOCK_FREE);
  }

  /** Unless a form was chosen, a part gets the one that the benchmarks favour. */
  Concurrency concurrencyOf(Part<?, ?> part) {
    return chosen == null && part.equals(Parts.NETWORK) ? Concurrency.LOCKING : concurrency();
  }

  boolean has(Class<?> port) {
    return ports.containsKey(port);
  }

  <P> Driver<P> driver(String name, Map<Stage<P>, Duration> periodic) {
    return clock == null
        ? new ThreadedDriver<>(concurrency(), name, speedUp, periodic)
        : new ManualDriver<>(concurrency(), clock.timeline, periodic);
  }
}
