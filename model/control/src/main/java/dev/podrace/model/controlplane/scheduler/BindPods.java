package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import java.util.List;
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
    return next(parts.cache().snapshot().entrySet().stream().flatMap(BindPods::assumed).toList());
  }

  private static Stream<Binding> assumed(Map.Entry<String, NodeInfo> entry) {
    return entry.getValue().pods().values().stream()
        .filter(resident -> resident.standing() == NodeInfo.Standing.ASSUMED)
        .map(resident -> new Binding(resident.pod().uid(), entry.getKey()));
  }

  private static Stage<Scheduler> next(List<Binding> bindings) {
    return bindings.isEmpty() ? Stage.done() : new Bind(bindings.get(0), Lists.rest(bindings));
  }

  private record Binding(PodUid pod, String node) {}

  private record Bind(Binding binding, List<Binding> rest) implements Stage<Scheduler> {
    @Override
    public Stage<Scheduler> run(Scheduler parts) {
      parts.retry(new BindPods()).orSkip(() -> settle(parts));
      return next(rest);
    }

    private void settle(Scheduler parts) {
      if (bind(parts.api())) {
        parts.cache().finishBinding(binding.node(), binding.pod());
      } else {
        parts.cache().forgetPod(binding.node(), binding.pod());
        parts.wakeups().wake(new SchedulePods());
      }
    }

    /** Says whether the pod is on the node, or throws if that is not known. */
    private boolean bind(ClusterApi api) {
      try {
        api.bind(binding.pod(), binding.node());
        return true;
      } catch (PortException e) {
        return switch (e.kind()) {
          case NOT_FOUND -> false;
          case CONFLICT ->
              api.getPod(binding.pod()).flatMap(PodInfo::node).equals(Optional.of(binding.node()));
          case FAILED -> throw e;
        };
      }
    }
  }
}
