package dev.podrace.spec.race;

import dev.podrace.explorer.Actor;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.status.StatusStore;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.StatusRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.ExploredNode;
import java.util.List;

/**
 * Bugs that the source of kubelet 1.36 suggests, and that no real kubelet has been seen to have.
 */
final class Suspects {

  private Suspects() {}

  static List<Race> all() {
    return List.of(sandboxReadyOverwritesStatus());
  }

  static Race sandboxReadyOverwritesStatus() {
    Races.Entry entry =
        new Races.Entry(
            "sandbox-ready-overwrites-status",
            "Setting PodReadyToStartContainers takes a running pod back to Pending",
            List.of(),
            "Once a sandbox exists, a task of its own reads the stored status, sets"
                + " PodReadyToStartContainers in the copy and stores it back. If it is held up between"
                + " the two while the worker starts the container and reports it, it puts the old"
                + " status over the new.",
            "The condition is computed with the rest of the status, and every change of a"
                + " status is one atomic step on the stored one.");
    NodeScenario shipped =
        new NodeScenario("The pod web has just been bound to the node.")
            .pod(Pods.web())
            .allow(0)
            .goals(Goals::podBecomesReady);
    return Races.onNode(
        entry, StatusRules.HISTORY_IS_KEPT, shipped, Suspects::setsTheConditionApart);
  }

  private static void setsTheConditionApart(ExploredNode node) {
    PodUid uid = node.pods.get(0).uid();
    StatusStore statuses = node.statuses.proxy();
    String name = "sandbox-ready task";

    Actor task =
        node.kubelet.add(
            node.actor(
                name,
                name,
                () -> {
                  Pod read = statuses.get(uid).orElseThrow().pod();

                  List<PodCondition> conditions =
                      Lists.replace(
                          read.status().conditions(),
                          each -> each.type().equals(PodCondition.READY_TO_START_CONTAINERS),
                          each -> new PodCondition(each.type(), true, ""));
                  statuses.addPod(read.withStatus(read.status().withConditions(conditions)));
                  node.wake(new StatusWrite(uid));
                }));
    node.seams.replace(
        ContainerRuntime::runPodSandbox,
        (runtime, pod, attempt) -> {
          Object sandbox = runtime.runPodSandbox(pod, attempt);
          task.wake();
          return sandbox;
        });
    node.narrate(
        node.statuses.name(),
        step ->
            !step.event().actor().equals(name)
                ? ""
                : step.event().call().method().equals("get")
                    ? "reads the stored status, to set PodReadyToStartContainers in it"
                    : "stores its copy of the status back");
  }
}
