package dev.podrace.spec.world;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Short phrases for the model's values. */
public final class Words {
  private Words() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /**
   * Returns a sandbox's or container's id. A container names its sandbox unless that is the first.
   */
  public static String id(Object id) {
    return id.toString().replace("/sandbox-1/", "/");
  }

  public static String of(SandboxInfo sandbox) {
    return id(sandbox.id()) + (sandbox.ready() ? " running" : " not running");
  }

  public static String of(ContainerInfo container) {
    return id(container.id()) + " " + of(container.state());
  }

  public static String of(ContainerRecord container) {
    return of(container.info())
        + (container.is(ContainerInfo.State.EXITED) ? " " + container.exitCode() : "");
  }

  public static String of(RuntimeStatus status) {
    List<String> parts = new ArrayList<>();
    status.sandboxes().forEach(sandbox -> parts.add(of(sandbox.info())));
    if (status.newestSandbox().filter(SandboxStatus::lacksAddress).isPresent()) {
      parts.add("no IP");
    }
    status.containers().forEach(container -> parts.add(of(container)));
    return list(parts, "nothing");
  }

  public static String of(PodStatus status) {
    List<String> parts =
        new ArrayList<>(
            List.of(
                status.phase().apiName() + because(status.reason()),
                status.isReady() ? "Ready" : "not Ready"));
    Stream.of(
            PodCondition.DISRUPTION_TARGET,
            PodCondition.RESIZE_PENDING,
            PodCondition.RESIZE_IN_PROGRESS)
        .filter(status::isTrue)
        .forEach(parts::add);
    Lists.concat(status.allContainerStatuses(), status.ephemeralContainerStatuses())
        .forEach(container -> parts.add(container.name() + " " + of(container.state())));
    return String.join(", ", parts);
  }

  public static String of(ContainerState state) {
    if (state instanceof ContainerState.Terminated exit) {
      return "exited " + exit.exitCode();
    }
    return state instanceof ContainerState.Waiting ? "waiting" : "running";
  }

  public static String because(String reason) {
    return reason.isEmpty() ? "" : " (" + reason + ")";
  }

  public static String list(List<String> items, String none) {
    return items.isEmpty() ? none : String.join(", ", items);
  }
}
