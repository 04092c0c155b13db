package dev.podrace.spec.history;

import dev.podrace.explorer.Monitor;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import java.util.List;
import java.util.Optional;

/** Remembers a container's last exit when its record is removed, since it has run all the same. */
final class CollectedExits {
  private CollectedExits() {}

  /** Returns the exit codes, by the names of the one pod's containers. */
  static Monitor<PersistentMap<String, Integer>> of(ExploredNode node) {
    Calls starts = Calls.to(ProcessHost::startContainer);
    return node.model.monitor(
        "last exits that have been collected",
        PersistentMap.<String, Integer>empty(),
        starts.orTo(ProcessHost::removeContainer).orTo(ProcessHost::removeSandbox),
        (exits, event, before) -> {
          Object target = event.call().arguments().get(0);
          List<ContainerRecord> all =
              before.get(node.engine).containers().stream()
                  .map(EngineState.Instance::record)
                  .toList();
          PersistentMap<String, Integer> next = exits;
          for (ContainerRecord each :
              Lists.without(
                  all, it -> !it.id().equals(target) && !it.info().sandbox().equals(target))) {
            String name = each.info().name();
            if (starts.test(event.call())) {
              next = event.failed() ? next : next.without(name);
            } else if (each.is(ContainerInfo.State.EXITED)
                && !next.containsKey(name)
                && isLastRun(each, all)) {
              next = next.with(name, each.exitCode());
            }
          }
          return next;
        });
  }

  private static boolean isLastRun(ContainerRecord run, List<ContainerRecord> all) {
    return Lists.last(
            all,
            each ->
                each.info().name().equals(run.info().name())
                    && !each.is(ContainerInfo.State.CREATED))
        .equals(Optional.of(run));
  }
}
