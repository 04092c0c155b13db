package dev.podrace.stress.soak;

import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.VolumeHost;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.spec.rule.ContainerRules;
import dev.podrace.spec.rule.NetworkRules;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.rule.StatusRules;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The safety rules that can be judged just before one call on a port, with no lock. That is sound
 * because a pod has one worker and one status writer, and all that others do is stop things.
 *
 * <p>The explorer's forms of these rules need its global state, so they are stated again here.
 */
final class PortRules {
  /** {@code isBroken} is given the arguments of each call of {@code method}. */
  record Guard(Rule rule, String method, Predicate<List<Object>> isBroken) {}

  private final Machine machine;
  private final Function<PodName, PodSpec> specs;

  PortRules(Machine machine, Function<PodName, PodSpec> specs) {
    this.machine = machine;
    this.specs = specs;
  }

  List<Guard> guards() {
    return List.of(
        onPatch(
            StatusRules.TERMINAL_IS_NOT_READY,
            (pod, next) -> next.phase().isTerminal() && next.isReady()),
        onPatch(
            StatusRules.TERMINAL_MEANS_STOPPED,
            (pod, next) -> next.phase().isTerminal() && !machine.running(pod.uid()).isEmpty()),
        onPatch(
            StatusRules.READY_MATCHES_CONTAINERS,
            (pod, next) ->
                next.isReady()
                    && !next.containerStatuses().stream()
                        .allMatch(app -> app.ready() && app.isRunning())),
        onPatch(StatusRules.HISTORY_IS_KEPT, PortRules::rewritesHistory),
        onPatch(
            StatusRules.STATUS_IS_THE_PODS_OWN,
            (pod, next) ->
                next.allContainerStatuses().stream()
                    .flatMap(container -> container.id().stream())
                    .anyMatch(id -> !id.pod().equals(pod.uid()))),
        new Guard(
            StatusRules.DELETE_AFTER_RELEASE,
            "deletePod",
            arguments -> targetOf(arguments).filter(this::isStillInUse).isPresent()),
        onStart(
            ContainerRules.NOTHING_RUNS_TWICE,
            (spec, starting) ->
                namesakesOf(starting)
                    .anyMatch(each -> each.state() == ContainerInfo.State.RUNNING)),
        onStart(
            ContainerRules.RESTARTS_ARE_COUNTED,
            (spec, starting) ->
                namesakesOf(starting).anyMatch(each -> each.attempt() >= starting.attempt())),
        onStart(
            ContainerRules.NEVER_MEANS_ONCE,
            (spec, starting) ->
                spec.restartPolicy() == RestartPolicy.NEVER
                    && !spec.container(starting.name()).orElseThrow().sidecar()
                    && namesakesOf(starting)
                        .anyMatch(each -> each.state() != ContainerInfo.State.CREATED)),
        onStart(
            ContainerRules.VOLUMES_WHILE_RUNNING,
            (spec, starting) ->
                !spec.volumes().isEmpty()
                    && machine.volumes.snapshot().get(starting.id().pod())
                        != VolumeHost.Mount.MOUNTED),
        onStart(
            NetworkRules.NETWORK_BEFORE_CONTAINERS,
            (spec, starting) -> !spec.hostNetwork() && !holdsAddress(starting.sandbox())),
        new Guard(
            NetworkRules.ADDRESS_HAS_A_SANDBOX,
            "removeSandbox",
            arguments -> holdsAddress((SandboxId) arguments.get(0))));
  }

  private Guard onPatch(Rule rule, BiPredicate<Pod, PodStatus> isBroken) {
    return new Guard(
        rule,
        "patchStatus",
        arguments ->
            targetOf(arguments)
                .filter(pod -> isBroken.test(pod, (PodStatus) arguments.get(2)))
                .isPresent());
  }

  private Guard onStart(Rule rule, BiPredicate<PodSpec, ContainerInfo> isBroken) {
    return new Guard(
        rule,
        "startContainer",
        arguments -> {
          EngineState engine = machine.engine.snapshot();
          ContainerInfo starting =
              engine.container((ContainerId) arguments.get(0)).orElseThrow().info();
          PodName name = engine.sandbox(starting.sandbox()).orElseThrow().info().podName();
          return isBroken.test(specs.apply(name), starting);
        });
  }

  /** Mirror pods have weaker rules, and are not judged. */
  private Optional<Pod> targetOf(List<Object> arguments) {
    return machine
        .api
        .getPod((PodName) arguments.get(0))
        .filter(pod -> pod.uid().equals(arguments.get(1)) && pod.mirrorOf().isEmpty());
  }

  private static boolean rewritesHistory(Pod pod, PodStatus next) {
    PodStatus old = pod.status();
    return (old.phase().isTerminal() && next.phase() != old.phase())
        || (old.podIp().isPresent() && next.podIp().isEmpty())
        || old.allContainerStatuses().stream()
            .anyMatch(
                was ->
                    next.container(was.name())
                        .filter(is -> is.restartCount() >= was.restartCount())
                        .isEmpty());
  }

  private boolean isStillInUse(Pod pod) {
    return !pod.isDeleting()
        || !pod.status().phase().isTerminal()
        || !machine.running(pod.uid()).isEmpty()
        || machine.volumes.snapshot().containsKey(pod.uid())
        || machine.engine.listSandboxes(Optional.of(pod.uid())).stream()
            .anyMatch(sandbox -> holdsAddress(sandbox.id()));
  }

  private boolean holdsAddress(SandboxId sandbox) {
    return machine.plugin.snapshot().held().containsKey(sandbox);
  }

  private Stream<ContainerInfo> namesakesOf(ContainerInfo container) {
    return machine.engine.listContainers(Optional.of(container.id().pod())).stream()
        .filter(each -> each.name().equals(container.name()) && !each.id().equals(container.id()));
  }
}
