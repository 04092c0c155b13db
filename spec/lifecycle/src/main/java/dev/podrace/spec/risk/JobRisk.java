package dev.podrace.spec.risk;

import dev.podrace.explorer.Register;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.spec.scenario.WatchedNode;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Searches for a Job's pod that never ends although its work is done. */
record JobRisk(Workload workload, Findings findings) {
  private static final String WORK = "the work";

  void search() {
    if (!List.of("Job", "CronJob").contains(workload.kind())) {
      return;
    }
    PodSpec spec = workload.pod().spec();
    List<Container> apps = spec.containers();
    List<Container> endless =
        Lists.without(
            apps, each -> !Companions.runsOn(workload.written(each), each.equals(apps.get(0))));
    // If all look like companions, the first is the work.
    List<Container> staying = endless.size() == apps.size() ? Lists.rest(apps) : endless;
    List<Container> work = Lists.without(apps, staying::contains);
    List<Container> stray =
        Lists.without(
            spec.initContainers(),
            each -> each.sidecar() || !Companions.isStrayAmongInits(workload.written(each)));
    if (work.size() > 1) {
      findings.cannotJudge(
          Hazard.JOB_NEVER_ENDS,
          "containers "
              + String.join(" and ", names(work))
              + " are each taken to end by themselves");
    }
    if (!staying.isEmpty()
        && work.stream().map(workload::written).anyMatch(Companions::mayEndOthers)) {
      findings.cannotJudge(
          Hazard.JOB_NEVER_ENDS,
          "the Job's command seems to stop " + String.join(" and ", names(staying)) + " itself");
      return;
    }
    List<Container> scripted =
        Lists.without(staying, each -> !Companions.mayEndItself(workload.written(each)));
    scripted.forEach(
        each ->
            findings.cannotJudge(
                Hazard.JOB_NEVER_ENDS,
                "the command of container " + each.name() + " seems to end it by itself"));
    if (spec.allContainers().size() > 1) {
      search(Lists.concat(work, scripted), Lists.without(staying, scripted::contains), stray);
    }
  }

  private void search(List<Container> ending, List<Container> staying, List<Container> stray) {
    List<String> culprits = names(Lists.concat(stray, staying));
    PodSpec spec = WatchedNode.untimed(workload.pod().spec());
    Optional<List<String>> story =
        OneNode.search(
            findings,
            Hazard.JOB_NEVER_ENDS,
            OneNode.starting(workload, spec),
            Lists.concat(names(ending), culprits),
            run -> {
              ExploredNode node = run.node;
              Pod pod = node.pods.get(0);
              // The in-memory runtime ends an init container by itself unless it is told of a
              // sidecar.
              node.seams.replace(
                  ContainerRuntime::runPodSandbox,
                  (runtime, asked, attempt) ->
                      runtime.runPodSandbox(
                          Pod.of(
                              asked.uid(),
                              asked
                                  .manifest()
                                  .withSpec(
                                      asked
                                          .spec()
                                          .mapContainers(
                                              each ->
                                                  names(stray).contains(each.name())
                                                      ? each.asSidecar()
                                                      : each)),
                              asked.source()),
                          attempt));
              Register<Boolean> done = node.model.register(WORK, false).proxy();
              node.actor(
                      Cast.MACHINE,
                      WORK,
                      () -> {
                        if (node.api.proxy().getPod(pod.name()).orElseThrow().status().phase()
                                == PodPhase.RUNNING
                            && done.compareAndSet(false, true)) {
                          ending.forEach(
                              each -> node.engine.proxy().exit(pod.uid(), each.name(), 0));
                        }
                      })
                  .periodic()
                  .atomic();
              run.alsoTell(
                  step ->
                      Optional.of(step.event().call())
                          .filter(node.engine.calls("exit"))
                          .map(
                              call ->
                                  "container "
                                      + call.argument(1, String.class)
                                      + ": finishes its work, and exits with 0"));
              node.model.eventuallyAlways(
                  "the pod ends", state -> run.status(state).orElseThrow().phase().isTerminal());
            });
    if (story.isEmpty()) {
      return;
    }
    if (culprits.isEmpty()) {
      findings.cannotJudge(
          Hazard.JOB_NEVER_ENDS,
          "a container's own restart rules start it again after it has succeeded");
      return;
    }
    List<String> changes = new ArrayList<>();
    stray.forEach(
        each ->
            changes.add(
                "Give init container "
                    + each.name()
                    + " restartPolicy: Always, which makes it a sidecar."));
    staying.forEach(
        each ->
            changes.add(
                "Move container "
                    + each.name()
                    + " to initContainers with restartPolicy: Always, which makes it a sidecar."));
    String who = String.join(" and ", culprits);
    findings.add(
        Hazard.JOB_NEVER_ENDS,
        "The Job never completes, since nothing stops "
            + (culprits.size() == 1 ? "container " : "containers ")
            + who
            + ".",
        Lists.plus(
            story.get(),
            stray.isEmpty()
                ? "kubelet: leaves "
                    + who
                    + " running, so the pod stays Running and the Job stays active"
                : "kubelet: waits for "
                    + stray.get(0).name()
                    + " to exit, so the pod stays Pending and the work never starts"),
        changes);
  }

  private static List<String> names(List<Container> containers) {
    return containers.stream().map(Container::name).toList();
  }
}
