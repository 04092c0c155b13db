package dev.podrace.spec.rule;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Monitor;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.memory.EngineState.Instance;
import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.PullPolicy;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.volume.VolumeStates;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * No action without need, for each call that changes the world. The world may move on while a
 * worker acts, so a need goes by what the worker last reported wherever it can end.
 */
public final class NeedRules {
  public static final Rule NO_START_ONCE_TERMINATING =
      Rule.safety(
          "no-start-once-terminating",
          "Once its worker has begun to terminate a pod, no sandbox, container, mount or pull is begun for it.");
  public static final Rule SANDBOX_IS_NEEDED =
      Rule.safety(
          "sandbox-is-needed",
          "A sandbox is made only for a pod that has no usable one, and has an app container left to start.");
  public static final Rule SANDBOX_STOP_IS_NEEDED =
      Rule.safety(
          "sandbox-stop-is-needed",
          "A usable sandbox is stopped only when its pod terminates, and none is stopped or removed while a container runs in it.");
  public static final Rule CONTAINER_IS_NEEDED =
      Rule.safety(
          "container-is-needed",
          "No container is created whose exit is known to be final, nor an init container whose success in that sandbox is on record.");
  public static final Rule REMOVAL_IS_NEEDED =
      Rule.safety(
          "removal-is-needed",
          "While a pod is in its source, the last exit of each container stays in the runtime, with its logs. A running container is never removed.");
  public static final Rule NETWORK_CALL_IS_NEEDED =
      Rule.safety(
          "network-call-is-needed",
          "The network plug-in is never called for the host network, and never sets up a sandbox that holds an address.");
  public static final Rule PULL_FOLLOWS_POLICY =
      Rule.safety(
          "pull-follows-policy",
          "An image is never pulled under the policy Never, only if it was absent under IfNotPresent, and before each container under Always.");
  public static final Rule STATUS_WRITE_IS_NEEDED =
      Rule.safety(
          "status-write-is-needed",
          "Each write of a status changes it, and names no readiness gate.");
  public static final Rule MIRROR_CHANGE_IS_NEEDED =
      Rule.safety(
          "mirror-change-is-needed",
          "A mirror pod is created only for a static pod that the kubelet wants, and deleted only if it is unwanted, terminal or being deleted.");

  static final List<NodeRule> CHECKS =
      List.of(
          NodeRule.neverCalls(
              NO_START_ONCE_TERMINATING,
              Calls.to(ProcessHost::createSandbox)
                  .orTo(ProcessHost::createContainer)
                  .orTo(ProcessHost::startContainer)
                  .orTo(Volumes::ensureMounted)
                  .orTo(VolumeStates::want)
                  .orTo(Images::ensurePulled),
              (facts, call) -> !isSyncing(facts, Facts.podOf(call))),
          NodeRule.neverCalls(
              SANDBOX_IS_NEEDED, Calls.to(ProcessHost::createSandbox), NeedRules::needsNoSandbox),
          NodeRule.neverCalls(
              SANDBOX_STOP_IS_NEEDED,
              Calls.to(ProcessHost::stopSandbox).orTo(ProcessHost::removeSandbox),
              NeedRules::isInUse),
          NodeRule.neverCalls(
              CONTAINER_IS_NEEDED, Calls.to(ProcessHost::createContainer), NeedRules::isDone),
          NodeRule.neverCalls(
              REMOVAL_IS_NEEDED,
              Calls.to(ProcessHost::removeContainer).orTo(ProcessHost::removeSandbox),
              NeedRules::takesWhatMustStay),
          NodeRule.neverCalls(
              NETWORK_CALL_IS_NEEDED,
              Calls.to(NetworkPlugin::setUpPod)
                  .orTo(NetworkPlugin::tearDownPod)
                  .orTo(NetworkPlugin::podIp),
              (facts, call) ->
                  facts.node().specOf(Facts.podOf(call)).hostNetwork()
                      || (Calls.to(NetworkPlugin::setUpPod).test(call)
                          && facts
                              .state()
                              .get(facts.node().network)
                              .held()
                              .containsKey(call.argument(0, SandboxId.class)))),
          new NodeRule(PULL_FOLLOWS_POLICY, NeedRules::pullFollowsPolicy),
          NodeRule.neverCalls(
              STATUS_WRITE_IS_NEEDED,
              Calls.to(ApiServer::patchStatus),
              (facts, call) ->
                  facts
                      .targetOf(call)
                      .filter(pod -> isNeedless(call.argument(2, PodStatus.class), pod))
                      .isPresent()),
          NodeRule.neverCalls(
              MIRROR_CHANGE_IS_NEEDED,
              Calls.to(ApiServer::createMirrorPod).orTo(ApiServer::deletePod),
              NeedRules::disturbsAMirror));

  private NeedRules() {}

  private static boolean isSyncing(Facts facts, PodUid pod) {
    return facts.workerOf(pod).filter(worker -> worker.state() == PodWorker.State.SYNC).isPresent();
  }

  private static boolean isWanted(Facts facts, PodUid pod) {
    return facts.workerOf(pod).filter(worker -> !worker.removed()).isPresent();
  }

  private static boolean needsNoSandbox(Facts facts, Call call) {
    PodUid pod = Facts.podOf(call);
    PodStatus known = facts.knownStatus(pod);
    return known.isTrue(PodCondition.READY_TO_START_CONTAINERS)
        || known.phase().isTerminal()
        || facts.node().specOf(pod).containers().stream()
            .allMatch(app -> isKnownToBeOver(facts, pod, app));
  }

  private static boolean isKnownToBeOver(Facts facts, PodUid pod, Container container) {
    PodSpec spec = facts.node().specOf(pod);
    return facts
                .knownStatus(pod)
                .container(container.name())
                .map(ContainerStatus::state)
                .orElse(null)
            instanceof ContainerState.Terminated exit
        && !container.sidecar()
        && !(spec.isOrdinaryInit(container) && exit.exitCode() == 0)
        && Facts.isFinal(spec, container.name(), exit.exitCode());
  }

  private static boolean isInUse(Facts facts, Call call) {
    SandboxId sandbox = call.argument(0, SandboxId.class);
    PodUid pod = sandbox.pod();
    return facts.containersOf(pod).stream()
            .anyMatch(each -> each.isRunning() && each.info().sandbox().equals(sandbox))
        || (facts.isRunning(sandbox)
            && isSyncing(facts, pod)
            && facts.knownStatus(pod).isTrue(PodCondition.READY_TO_START_CONTAINERS));
  }

  private static boolean isDone(Facts facts, Call call) {
    SandboxId sandbox = call.argument(0, SandboxId.class);
    PodSpec spec = facts.node().specOf(sandbox.pod());
    return spec.container(call.argument(1, Container.class).name())
        .filter(
            container ->
                isKnownToBeOver(facts, sandbox.pod(), container)
                    || (spec.isOrdinaryInit(container)
                        && facts
                            .newest(sandbox.pod(), container.name())
                            .map(Instance::record)
                            .filter(
                                last ->
                                    last.info().sandbox().equals(sandbox)
                                        && last.is(ContainerInfo.State.EXITED)
                                        && last.exitCode() == 0)
                            .isPresent()))
        .isPresent();
  }

  private static boolean takesWhatMustStay(Facts facts, Call call) {
    PodUid pod = Facts.podOf(call);
    Object target = call.arguments().get(0);
    List<ContainerRecord> ever = facts.everOf(pod);
    Predicate<ContainerRecord> isLastExit =
        gone ->
            Lists.last(
                    ever,
                    each ->
                        each.is(ContainerInfo.State.EXITED)
                            && each.info().name().equals(gone.info().name()))
                .equals(Optional.of(gone));
    return facts.containersOf(pod).stream()
        .map(Instance::record)
        .filter(each -> each.id().equals(target) || each.info().sandbox().equals(target))
        .anyMatch(each -> each.mayBeRunning() || (isWanted(facts, pod) && isLastExit.test(each)));
  }

  private static void pullFollowsPolicy(ExploredNode node, String id) {
    Predicate<Call> pulls = Calls.to(Images::ensurePulled);
    Predicate<Call> creations = Calls.to(ProcessHost::createContainer);
    BiPredicate<Call, PullPolicy> someHas =
        (pull, policy) -> policiesFor(pull, node).contains(policy);
    Monitor<Set<String>> absent =
        node.model.monitor(
            "images that have been absent",
            Set.<String>of(),
            Calls.to(ImageHost::place),
            (images, event, before) ->
                Set.copyOf(
                    Lists.plus(List.copyOf(images), event.call().argument(0, String.class))));
    Monitor<Set<PodUid>> pulled =
        node.model.monitor(
            "pods that have just pulled",
            Set.<PodUid>of(),
            pulls.or(creations),
            (pods, event, before) -> {
              PodUid pod = Facts.podOf(event.call());
              List<PodUid> others = Lists.without(List.copyOf(pods), pod::equals);
              boolean owed =
                  pulls.test(event.call())
                      && Boolean.TRUE.equals(event.reply())
                      && someHas.test(event.call(), PullPolicy.ALWAYS);
              return Set.copyOf(owed ? Lists.plus(others, pod) : others);
            });
    node.model.never(
        id,
        pulls.or(creations),
        (event, before) -> {
          Call call = event.call();
          if (creations.test(call)) {
            return call.argument(1, Container.class).pullPolicy() == PullPolicy.ALWAYS
                && !before.get(pulled).contains(Facts.podOf(call));
          }
          return !someHas.test(call, PullPolicy.ALWAYS)
              && !(someHas.test(call, PullPolicy.IF_NOT_PRESENT)
                  && before.get(absent).contains(call.argument(1, String.class)));
        });
  }

  /** An image that an edit has brought may be any container's. */
  private static List<PullPolicy> policiesFor(Call pull, ExploredNode node) {
    List<Container> all = node.specOf(Facts.podOf(pull)).allContainers();
    List<Container> users =
        Lists.without(all, each -> !each.image().equals(pull.arguments().get(1)));
    return (users.isEmpty() ? all : users).stream().map(Container::pullPolicy).toList();
  }

  private static boolean isNeedless(PodStatus patch, Pod pod) {
    PodStatus old = pod.status();
    return (old.conditions().containsAll(patch.conditions())
            && old.conditions().stream()
                .allMatch(
                    each ->
                        !PodCondition.OF_THE_KUBELET.contains(each.type())
                            || patch.conditions().contains(each))
            && old.withConditions(patch.conditions()).equals(patch))
        || patch.conditions().stream()
            .map(PodCondition::type)
            .anyMatch(pod.spec().readinessGates()::contains);
  }

  private static boolean disturbsAMirror(Facts facts, Call call) {
    return Calls.to(ApiServer::createMirrorPod).test(call)
        ? !isWanted(facts, Facts.podOf(call))
        : facts
            .targetOf(call)
            .filter(pod -> !pod.isDeleting() && !pod.status().phase().isTerminal())
            .flatMap(Pod::mirrorOf)
            .filter(uid -> isWanted(facts, uid))
            .isPresent();
  }
}
