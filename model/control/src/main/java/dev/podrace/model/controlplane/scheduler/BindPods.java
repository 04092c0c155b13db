package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.InTurn;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Binds the assumed pods. A binding that fails with no clear answer may have taken effect, so its
 * pod stays assumed and is bound again, to the same node.
 */
public record BindPods() implements Stage<Scheduler> {
  @Override
  public Stage<Scheduler> run(Scheduler parts) {
    return InTurn.of(
        parts.cache().snapshot().entrySet().stream().flatMap(BindPods::assumed).toList());
  }

  private static Stream<Bind> assumed(Map.Entry<String, NodeInfo> entry) {
    return entry.getValue().pods().values().stream()
        .filter(resident -> resident.standing() == NodeInfo.Standing.ASSUMED)
        .map(resident -> new Bind(resident.pod().uid(), resident.pod().target(), entry.getKey()));
  }

  private record Bind(PodUid uid, Target pod, String node) implements Stage<Scheduler> {
    @Override
    public Stage<Scheduler> run(Scheduler parts) {
      return parts.retry(new BindPods()).attempt(() -> settle(parts));
    }

    private void settle(Scheduler parts) {
      if (bind(parts.pods())) {
        parts.cache().finishBinding(node, uid);
      } else {
        parts.cache().forgetPod(node, uid);
        parts.wakeups().wake(new SchedulePods());
      }
    }

    /** Says whether the pod is on the node, or throws if that is not known. */
    private boolean bind(View<PodInfo> pods) {
      try {
        pods.patch(pod, new PodInfo.Bind(node));
        return true;
      } catch (PortException e) {
        return switch (e.kind()) {
          case NOT_FOUND -> false;
          case CONFLICT ->
              pods.get(pod.name())
                  .filter(now -> now.uid().equals(uid))
                  .flatMap(PodInfo::node)
                  .equals(Optional.of(node));
          case FAILED -> throw e;
        };
      }
    }
  }
}
