package dev.podrace.model.decision;

import dev.podrace.model.pod.HostPort;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.Refusal;
import dev.podrace.model.pod.Resources;
import java.util.List;
import java.util.Optional;

/** Decides whether a pod fits on the node, beside what the other pods hold. */
public final class Admission {
  private Admission() {}

  /** Returns the resource that runs out, if one does. */
  public static Optional<Refusal> shortage(Resources wanted, Resources held, Resources capacity) {
    Resources total = held.plus(wanted);
    if (wanted.milliCpu() > 0 && total.milliCpu() > capacity.milliCpu()) {
      return outOf(
          Reason.OUT_OF_CPU, "cpu", wanted.milliCpu(), held.milliCpu(), capacity.milliCpu());
    }
    if (wanted.memoryBytes() > 0 && total.memoryBytes() > capacity.memoryBytes()) {
      return outOf(
          Reason.OUT_OF_MEMORY,
          "memory",
          wanted.memoryBytes(),
          held.memoryBytes(),
          capacity.memoryBytes());
    }
    return Optional.empty();
  }

  /** Returns a refusal if a port that the pod wants is taken. */
  public static Optional<Refusal> portConflict(List<HostPort> wanted, List<HostPort> held) {
    return wanted.stream().anyMatch(port -> held.stream().anyMatch(port::conflictsWith))
        ? Optional.of(
            Refusal.byFilter(
                Reason.NODE_PORTS, "didn't have free ports for the requested pod ports"))
        : Optional.empty();
  }

  private static Optional<Refusal> outOf(
      Reason reason, String resource, long wanted, long held, long capacity) {
    String message = "Node didn't have enough resource: %s, requested: %s, used: %s, capacity: %s";
    return Optional.of(new Refusal(reason, message.formatted(resource, wanted, held, capacity)));
  }
}
