package dev.podrace.spec.scenario;

import static dev.podrace.spec.fault.Disturbance.CRASH;
import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.FAILED_CALL;
import static dev.podrace.spec.fault.Disturbance.FORCE_DELETION;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;
import static dev.podrace.spec.fault.Disturbance.MANIFEST_REMOVAL;
import static dev.podrace.spec.fault.Disturbance.MANIFEST_WRITE;
import static dev.podrace.spec.fault.Disturbance.NAMESAKE;
import static dev.podrace.spec.fault.Disturbance.PROBE_FAILURE;
import static dev.podrace.spec.scenario.Samples.APP;
import static dev.podrace.spec.scenario.Samples.AT_ONCE;
import static dev.podrace.spec.scenario.Samples.INIT;
import static dev.podrace.spec.scenario.Samples.JOB;
import static dev.podrace.spec.scenario.Samples.PLAIN;
import static dev.podrace.spec.scenario.Samples.SIDECAR;
import static dev.podrace.spec.scenario.Samples.coarse;
import static dev.podrace.spec.scenario.Samples.created;
import static dev.podrace.spec.scenario.Samples.rivals;
import static dev.podrace.spec.scenario.Samples.running;
import static dev.podrace.spec.scenario.Samples.staticPod;
import static dev.podrace.spec.scenario.Samples.twoVersions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.Search;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.mirror.StaticPodSlots;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.PullPolicy;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.prober.ProbeResults;
import dev.podrace.model.status.ProbeTarget;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.Searches;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.race.Catalogue;
import dev.podrace.spec.race.Race;
import dev.podrace.spec.rule.ContainerRules;
import dev.podrace.spec.rule.DisruptionRules;
import dev.podrace.spec.rule.DurationRules;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.HookRules;
import dev.podrace.spec.rule.NeedRules;
import dev.podrace.spec.rule.NetworkRules;
import dev.podrace.spec.rule.NodeRules;
import dev.podrace.spec.rule.ProbeRules;
import dev.podrace.spec.rule.ProgressRules;
import dev.podrace.spec.rule.RestraintRules;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.rule.StatusRules;
import dev.podrace.spec.rule.TruthRules;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Seams;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every rule of a node can fail: a race breaks it, or one of the mistakes made here does. */
class NodeRulesTest {
  record Mistake(Rule rule, NodeScenario scenario) {
    Mistake with(Consumer<Seams> replace) {
      return new Mistake(rule, scenario.substitute(node -> replace.accept(node.seams)));
    }

    Mistake writing(UnaryOperator<PodStatus> change) {
      return with(
          seams ->
              seams.replace(
                  ApiServer::patchStatus,
                  (api, name, uid, status) -> api.patchStatus(name, uid, change.apply(status))));
    }

    Mistake waitingHalfAsLong() {
      return with(
          seams ->
              seams.replaceVoid(
                  Wakeups<KubeletParts>::wakeWithin,
                  (real, delay, pass) -> real.wakeWithin(delay.dividedBy(2), pass)));
    }

    Mistake seeingContainers(UnaryOperator<ContainerRecord> change) {
      return with(
          seams ->
              seams.replace(
                  ContainerRuntime::containerStatus,
                  (runtime, id) -> runtime.containerStatus(id).map(change)));
    }
  }

  static Stream<Named<Mistake>> mistakes() {
    PodSpec readinessProbed = PodSpec.of(APP.withProbe(ProbeType.READINESS, AT_ONCE));
    PodSpec livenessProbed = PodSpec.of(APP.withProbe(ProbeType.LIVENESS, AT_ONCE));
    List<PodCondition> ready = List.of(new PodCondition(PodCondition.READY, true, ""));
    Optional<HookResult> atOnce = Optional.of(new HookResult(true, Duration.ZERO));
    return Stream.of(
            in(NetworkRules.ADDRESS_HAS_A_SANDBOX, running(PLAIN).allow(1, DELETION))
                .with(
                    seams ->
                        seams.replaceVoid(
                            NetworkPlugin::tearDownPod, (real, sandbox, networkNamespace) -> {})),
            in(NetworkRules.NETWORK_BEFORE_CONTAINERS, created(PLAIN))
                .with(
                    seams ->
                        seams.replaceVoid(
                            NetworkPlugin::setUpPod, (real, sandbox, networkNamespace) -> {})),
            in(ContainerRules.NOTHING_RUNS_TWICE, created(PLAIN))
                .seeingContainers(real -> as(real, ContainerInfo.State.CREATED)),
            in(ContainerRules.ONE_STATIC_POD_PER_NAME, twoVersions().allow(1, MANIFEST_WRITE))
                .with(seams -> seams.replace(StaticPodSlots::mayStart, (real, name, uid) -> true)),
            in(ContainerRules.INIT_BEFORE_APP, created(PLAIN.withInitContainers(INIT)))
                .seeingContainers(real -> as(real, ContainerInfo.State.EXITED)),
            in(ContainerRules.NEVER_MEANS_ONCE, created(JOB))
                .seeingContainers(real -> as(real, ContainerInfo.State.CREATED)),
            in(
                    ProgressRules.UNHEALTHY_CONTAINER_GOES,
                    created(PodSpec.of(APP.withHook(HookType.POST_START)))
                        .allow(1, Disturbance.HOOK_FAILURE))
                .with(
                    seams ->
                        seams.replace(
                            ContainerRuntime::runHook,
                            (runtime, container, type, timeout) ->
                                ((Optional<?>) runtime.runHook(container, type, timeout))
                                    .map(any -> atOnce.orElseThrow()))),
            in(
                    ContainerRules.NO_KILL_WITHOUT_CAUSE,
                    running(PLAIN).allow(1, KUBELET_RESTART, FAILED_CALL))
                .with(
                    seams -> seams.replace(ApiServer::listPods, (api) -> orNoPods(api::listPods))),
            in(
                    ContainerRules.SIDECARS_STOP_LAST,
                    running(PLAIN.withInitContainers(SIDECAR)).allow(1, DELETION))
                .with(
                    seams ->
                        seams.replace(
                            ContainerRuntime::beginStopContainer, NodeRulesTest::stopsAllAtOnce)),
            in(ContainerRules.VOLUMES_WHILE_RUNNING, created(PLAIN.withVolumes("data")))
                .with(
                    seams ->
                        seams.replace(
                            Volumes::ensureMounted,
                            (volumes, pod, names) -> {
                              volumes.ensureMounted(pod, names);
                              return true;
                            })),
            in(ProgressRules.IMAGE_FOLLOWS_SPEC, running(PLAIN).allow(1, Disturbance.IMAGE_UPDATE))
                .with(seams -> seams.replaceVoid(PodWorkers::updatePod, (real, pod) -> {})),
            in(ContainerRules.NO_UNMOUNT_WHILE_WANTED, created(PLAIN.withVolumes("data")))
                .with(seams -> seams.replace(PodWorkers::uids, (real) -> List.of())),
            in(
                    ProbeRules.SIDECAR_STARTS_FIRST,
                    created(
                        PLAIN.withInitContainers(SIDECAR.withProbe(ProbeType.STARTUP, AT_ONCE))))
                .with(seams -> seams.replace(ProbeRunner::probe, (real, container, type) -> true)),
            in(ContainerRules.WITHIN_CAPACITY, rivals())
                .with(
                    seams ->
                        seams.replace(
                            PodWorkers::couldHaveRunningContainers, (real, uid) -> false)),
            in(ContainerRules.CACHE_NEWER_THAN_SYNC, created(PLAIN))
                .with(seams -> seams.replaceVoid(PodCache::invalidate, (real, uid) -> {})),
            in(StatusRules.TERMINAL_IS_NOT_READY, running(JOB).allow(1, CRASH))
                .writing(
                    status -> status.phase().isTerminal() ? status.withConditions(ready) : status),
            in(StatusRules.TERMINAL_MEANS_STOPPED, running(JOB).allow(1, CRASH))
                .with(
                    seams ->
                        seams.replace(
                            StatusStore::get,
                            (store, uid) ->
                                store
                                    .get(uid)
                                    .map(
                                        stored ->
                                            new StoredStatus(
                                                stored.pod(), StoredStatus.Progress.STOPPED)))),
            in(StatusRules.READY_MATCHES_CONTAINERS, created(PLAIN))
                .writing(status -> status.withConditions(ready)),
            in(StatusRules.HISTORY_IS_KEPT, running(JOB).allow(2, CRASH, KUBELET_RESTART))
                .with(
                    seams ->
                        seams.replaceVoid(
                            StatusStore::addPod,
                            (store, pod) -> {
                              store.addPod(pod.withStatus(PodStatus.UNREPORTED));
                            })),
            in(StatusRules.OUTCOME_IS_OBSERVED, running(JOB).allow(1, CRASH))
                .seeingContainers(real -> new ContainerRecord(real.info(), real.image(), 0)),
            in(StatusRules.POLICY_DECIDES_THE_END, created(PLAIN))
                .writing(status -> status.withPhase(PodPhase.FAILED, "")),
            in(
                    StatusRules.DELETE_AFTER_RELEASE,
                    running(PLAIN.withVolumes("data")).allow(1, DELETION))
                .with(seams -> seams.replace(Volumes::ensureUnmounted, (real, pod) -> true)),
            in(StatusRules.STATUS_IS_THE_PODS_OWN, running(PLAIN).allow(1, NAMESAKE))
                .with(
                    seams ->
                        seams.replace(
                            ApiServer::getPod,
                            (api, name) ->
                                api.getPod(name).map(pod -> pod.mirroring(new PodUid("web-1"))))),
            in(ContainerRules.GRACE_IS_GIVEN, running(PLAIN).allow(1, DELETION))
                .with(
                    seams ->
                        seams.replace(
                            ContainerRuntime::beginStopContainer,
                            (runtime, container, gracePeriod) ->
                                runtime.beginStopContainer(container, Duration.ZERO))),
            in(ContainerRules.RESTARTS_ARE_COUNTED, running(PLAIN).allow(1, CRASH))
                .with(
                    seams ->
                        seams.replace(
                            ContainerRuntime::createContainer,
                            (runtime, sandbox, container, attempt) ->
                                runtime.createContainer(sandbox, container, 0))),
            in(ProbeRules.VERDICTS_ARE_EARNED, created(readinessProbed))
                .with(seams -> seams.replace(ProbeRunner::probe, (real, container, type) -> true)),
            in(
                    ProbeRules.THRESHOLDS_ARE_KEPT,
                    running(PodSpec.of(APP.withProbe(ProbeType.LIVENESS, Probe.DEFAULT)))
                        .allow(1, PROBE_FAILURE))
                .with(
                    seams ->
                        seams.replace(
                            ProbeResults::contradict,
                            (results, probe, instance, threshold) ->
                                results.contradict(probe, instance, 1))),
            in(
                    ProgressRules.READINESS_FOLLOWS_PROBE,
                    running(readinessProbed).allow(1, PROBE_FAILURE))
                .with(seams -> seams.replace(ProbeRunner::probe, (real, container, type) -> true)),
            in(
                    ProgressRules.UNHEALTHY_CONTAINER_GOES,
                    running(livenessProbed).allow(1, PROBE_FAILURE))
                .with(
                    seams ->
                        seams.replace(ProbeResults::failedContainers, (real, uid) -> List.of())),
            in(ProgressRules.WANTED_POD_RUNS, running(PLAIN).allow(2, CRASH))
                .with(seams -> seams.replace(BackOffs::endWait, (real, uid, container) -> false)),
            in(ProgressRules.DELETED_POD_GOES, running(PLAIN).allow(2, DELETION, FAILED_CALL))
                .with(
                    seams ->
                        seams.replaceVoid(
                            Wakeups<KubeletParts>::wakeWithin, (real, delay, pass) -> {})),
            in(ProgressRules.MIRRORS_MATCH_MANIFESTS, staticPod(PLAIN).allow(1, MANIFEST_REMOVAL))
                .with(
                    seams ->
                        seams.replaceVoid(
                            ApiServer::deletePod, (real, name, uid, gracePeriod) -> {})),
            in(
                    ProgressRules.DEADLINE_ENDS_POD,
                    created(PLAIN.withActiveDeadline(Duration.ofMinutes(1))))
                .with(
                    seams ->
                        seams.replaceVoid(
                            Wakeups<KubeletParts>::armTimer, (real, duration, pass) -> {})),
            in(
                    ProgressRules.READINESS_FOLLOWS_PROBE,
                    running(PLAIN.withReadinessGates("gate")).allow(1, Disturbance.GATE_CHANGE))
                .with(
                    seams ->
                        seams.replace(
                            ApiServer::listPods,
                            (api) ->
                                api.listPods().stream()
                                    .map(pod -> pod.withStatus(PodStatus.UNREPORTED))
                                    .toList())),
            in(
                    ContainerRules.IMAGE_BEFORE_CONTAINER,
                    created(PLAIN).allow(1, Disturbance.ABSENT_IMAGE))
                .with(seams -> seams.replace(Images::ensurePulled, (real, pod, image) -> true)),
            in(
                    HookRules.POST_START_HOLDS_BACK,
                    created(PodSpec.of(APP.withHook(HookType.POST_START))))
                .with(
                    seams ->
                        seams.replace(
                            ContainerRuntime::runHook, (real, container, type, timeout) -> atOnce)),
            in(
                    HookRules.PRE_STOP_BEFORE_SIGNAL,
                    running(PodSpec.of(APP.withHook(HookType.PRE_STOP))).allow(1, DELETION))
                .with(
                    seams ->
                        seams.replace(
                            ContainerRuntime::runHook, (real, container, type, timeout) -> atOnce)),
            in(NeedRules.NO_START_ONCE_TERMINATING, created(PLAIN).allow(1, DELETION))
                .with(
                    seams ->
                        seams.replace(
                            PodWorkers::startWork,
                            (real, uid) ->
                                real.startWork(uid)
                                    .map(
                                        worker ->
                                            PodWorker.admitted(
                                                Pod.of(
                                                    uid,
                                                    worker.pod().manifest(),
                                                    PodSource.API))))),
            in(NeedRules.SANDBOX_STOP_IS_NEEDED, running(PLAIN).allow(1, DELETION))
                .with(
                    seams ->
                        seams.replace(
                            ContainerRuntime::beginStopContainer,
                            (runtime, container, grace) -> {
                              runtime.stopPodSandbox(runtime.listPodSandboxes().get(0).id());
                              return true;
                            })),
            in(NeedRules.CONTAINER_IS_NEEDED, created(PLAIN.withInitContainers(INIT)))
                .seeingContainers(real -> new ContainerRecord(real.info(), real.image(), 1)),
            in(NeedRules.REMOVAL_IS_NEEDED, running(PLAIN).allow(1, CRASH))
                .with(
                    seams ->
                        seams.replace(
                            ContainerRuntime::createContainer,
                            (runtime, sandbox, container, attempt) -> {
                              runtime
                                  .listContainers()
                                  .forEach(old -> runtime.removeContainer(old.id()));
                              return runtime.createContainer(sandbox, container, attempt);
                            })),
            in(NeedRules.NETWORK_CALL_IS_NEEDED, created(PLAIN))
                .with(
                    seams ->
                        seams.replaceVoid(
                            NetworkPlugin::setUpPod,
                            (real, sandbox, namespace) -> {
                              real.setUpPod(sandbox, namespace);
                              real.setUpPod(sandbox, namespace);
                            })),
            in(NeedRules.PULL_FOLLOWS_POLICY, created(PLAIN))
                .with(seams -> seams.replace(Images::isPresent, (real, image) -> false)),
            in(
                    NeedRules.PULL_FOLLOWS_POLICY,
                    created(PodSpec.of(APP.withPullPolicy(PullPolicy.ALWAYS))))
                .with(seams -> seams.replace(Images::ensurePulled, (real, pod, image) -> true)),
            in(NeedRules.STATUS_WRITE_IS_NEEDED, created(PLAIN))
                .with(
                    seams ->
                        seams.replace(
                            ApiServer::patchStatus,
                            (api, name, uid, status) ->
                                api.patchStatus(
                                    name, uid, api.patchStatus(name, uid, status).status()))),
            in(NeedRules.MIRROR_CHANGE_IS_NEEDED, staticPod(PLAIN))
                .with(
                    seams ->
                        seams.replace(
                            ApiServer::listPods,
                            api ->
                                api.listPods().stream()
                                    .map(pod -> pod.deletingWithin(Duration.ZERO))
                                    .toList())),
            in(
                    DurationRules.GRACE_IS_SHARED,
                    running(PodSpec.of(APP.withHook(HookType.PRE_STOP)))
                        .allow(1, DELETION)
                        .allow(1, Disturbance.HOOK_OVERRUN))
                .with(
                    seams ->
                        seams.replace(
                            ContainerRuntime::runHook,
                            (runtime, container, type, timeout) ->
                                runtime
                                    .runHook(container, type, timeout)
                                    .map(
                                        result ->
                                            new HookResult(result.succeeded(), Duration.ZERO)))),
            in(
                    DurationRules.GRACE_TIMER_IS_KEPT,
                    running(PLAIN.withInitContainers(SIDECAR)).allow(1, DELETION))
                .waitingHalfAsLong(),
            in(DurationRules.BACK_OFF_GROWS, running(PLAIN).allow(2, CRASH)).waitingHalfAsLong(),
            in(DurationRules.BACK_OFF_GROWS, running(PLAIN).allow(2, CRASH))
                .with(
                    seams ->
                        seams.replace(
                            BackOffs::countExit, (real, name, exited) -> Optional.empty())),
            in(DurationRules.PROBES_KEEP_TIME, created(readinessProbed)).waitingHalfAsLong(),
            in(
                    DurationRules.PROBES_KEEP_TIME,
                    created(
                        PodSpec.of(
                            APP.withProbe(
                                ProbeType.LIVENESS,
                                new Probe(Duration.ofSeconds(5), Duration.ofSeconds(10), 1, 1)))))
                .with(
                    seams ->
                        seams.replace(ProbeResults::firstSight, (real, probe, instance) -> false)),
            in(
                    DurationRules.DEADLINE_IS_KEPT,
                    created(PLAIN.withActiveDeadline(Duration.ofMinutes(1))))
                .with(
                    seams ->
                        seams.replaceVoid(
                            Wakeups<KubeletParts>::armTimer,
                            (real, duration, pass) -> real.armTimer(duration.dividedBy(2), pass))),
            in(
                    DurationRules.DEADLINE_IS_KEPT,
                    staticPod(PLAIN.withActiveDeadline(Duration.ofMinutes(1)))
                        .allow(1, MANIFEST_REMOVAL))
                .with(
                    seams ->
                        seams.replaceVoid(Wakeups<KubeletParts>::cancelTimer, (real, pass) -> {})),
            in(DurationRules.RETRY_HAS_A_CAUSE, created(PLAIN))
                .with(
                    seams ->
                        seams.replaceVoid(
                            Wakeups<KubeletParts>::wake,
                            (real, pass) -> real.wakeWithin(Duration.ofSeconds(10), pass))),
            in(TruthRules.STATES_ARE_REAL, running(JOB).allow(1, CRASH))
                .seeingContainers(real -> new ContainerRecord(real.info(), real.image(), 2)),
            in(TruthRules.SUMMARY_MATCHES_CONTAINERS, created(PLAIN))
                .writing(status -> status.withPhase(PodPhase.RUNNING, "")),
            in(TruthRules.EVENTS_ARE_TRUE, created(PLAIN))
                .with(
                    seams ->
                        seams.replaceVoid(
                            ContainerRuntime::startContainer, (real, container) -> {})),
            in(TruthRules.DETAILS_CATCH_UP, running(PLAIN).allow(1, CRASH))
                .writing(
                    status ->
                        status.mapContainers(
                            each ->
                                new ContainerStatus(
                                    each.name(),
                                    each.id(),
                                    each.state(),
                                    Optional.empty(),
                                    each.started(),
                                    each.ready(),
                                    each.restartCount()))),
            in(
                    ProbeRules.PROBES_WAIT_THEIR_TURN,
                    created(
                        PodSpec.of(
                            APP.withProbe(ProbeType.STARTUP, AT_ONCE)
                                .withProbe(ProbeType.LIVENESS, AT_ONCE))))
                .with(
                    seams ->
                        seams.replace(
                            StatusStore::probeTarget,
                            (real, uid, name) ->
                                real.probeTarget(uid, name)
                                    .map(
                                        it ->
                                            new ProbeTarget(
                                                it.podName(),
                                                it.container(),
                                                it.instance(),
                                                true,
                                                it.ready())))),
            in(
                    ProbeRules.THRESHOLDS_ARE_KEPT,
                    created(
                        PodSpec.of(
                            APP.withProbe(
                                ProbeType.READINESS,
                                new Probe(Duration.ZERO, Duration.ofSeconds(10), 2, 1)))))
                .with(
                    seams ->
                        seams.replace(
                            ProbeResults::contradict,
                            (results, probe, instance, threshold) ->
                                results.contradict(probe, instance, 1))),
            in(
                    ProgressRules.ENDED_POD_HOLDS_NOTHING,
                    running(JOB.withVolumes("data")).allow(1, CRASH))
                .with(seams -> seams.replace(Volumes::ensureUnmounted, (real, pod) -> true)),
            in(DisruptionRules.DISRUPTION_TARGET_COMES_LAST, created(PLAIN))
                .writing(status -> status.with(PodCondition.TERMINATED_BY_KUBELET)),
            in(
                    DisruptionRules.STRAIN_IS_RELIEVED,
                    running(PLAIN).allow(1, Disturbance.NODE_SHUTDOWN))
                .with(seams -> seams.replace(PodWorkers::kill, (real, uid, why) -> false)),
            in(DisruptionRules.EDITS_ARE_OBSERVED, running(PLAIN).allow(1, Disturbance.DEBUGGING))
                .with(seams -> seams.replace(StatusStore::updatePod, (real, pod) -> false)),
            in(
                    RestraintRules.SANDBOX_RETRY_WAITS,
                    created(PLAIN).allow(1, Disturbance.SET_UP_FAULT))
                .with(seams -> seams.replace(BackOffs::isSandboxWaiting, (real, uid) -> false)),
            in(RestraintRules.DEAD_CONTAINERS_GO, running(PLAIN).allow(4, CRASH))
                .with(
                    seams ->
                        seams.replaceVoid(ContainerRuntime::removeContainer, (real, id) -> {})),
            in(
                    RestraintRules.ONLY_READINESS_WHILE_TERMINATING,
                    running(livenessProbed).allow(1, DELETION))
                .with(
                    seams ->
                        seams.replace(PodWorkers::isPodTerminationRequested, (real, uid) -> false)),
            in(ProgressRules.NOTHING_IS_LEFT, running(PLAIN).allow(1, FORCE_DELETION))
                .with(seams -> seams.replaceVoid(StatusStore::removePod, (real, uid) -> {})))
        .map(mistake -> Named.of(mistake.rule().id(), mistake));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void catches(Mistake mistake) {
    assertThat(Searches.assertBreaks(mistake.scenario(), Effort.DEFAULT, mistake.rule()).steps())
        .isNotEmpty();
  }

  @Test
  void noRuleIsWithoutAMistakeOrARace() {
    Stream<Rule> broken =
        Stream.concat(
            mistakes().map(mistake -> mistake.getPayload().rule()),
            Catalogue.races().stream().map(Race::rule));

    assertThat(broken).containsAll(NodeRules.all());
  }

  @Test
  void aRuleWithNothingToJudgeIsTold() {
    Model model = created(PLAIN).build(Effort.DEFAULT).model();
    new Search(model).run();

    assertThat(model.casesMet())
        .containsEntry(ContainerRules.NOTHING_RUNS_TWICE.id(), true)
        .containsEntry(ContainerRules.SIDECARS_STOP_LAST.id(), false);
  }

  @Test
  void aScenarioThatDoesNothingDoesNotPass() {
    NodeScenario idle = created(PLAIN).goals(Goals::podIsCleanedUp);

    assertThat(Searches.of(idle, Effort.DEFAULT).run().rule())
        .contains("a pod that has run is gone without trace");
  }

  @Test
  void aDecoratorThatWouldNeverRunIsRefused() {
    Mistake unused =
        in(NetworkRules.NAMESPACE_IS_USABLE, created(PLAIN))
            .with(seams -> seams.replaceVoid(AddressPool::release, (real, sandbox) -> {}));

    assertThatThrownBy(() -> unused.scenario().build(Effort.DEFAULT))
        .hasMessageContaining("no AddressPool");
  }

  private static Mistake in(Rule rule, NodeScenario scenario) {
    return new Mistake(rule, coarse(scenario));
  }

  private static ContainerRecord as(ContainerRecord real, ContainerInfo.State state) {
    ContainerInfo info = real.info();
    return new ContainerRecord(
        new ContainerInfo(info.id(), info.sandbox(), info.name(), info.attempt(), state),
        real.image(),
        0);
  }

  private static List<Pod> orNoPods(Supplier<List<Pod>> listing) {
    try {
      return listing.get();
    } catch (PortException e) {
      return List.of();
    }
  }

  private static boolean stopsAllAtOnce(ContainerRuntime runtime, ContainerId id, Duration grace) {
    runtime.listContainers().forEach(each -> runtime.beginStopContainer(each.id(), grace));
    return runtime.beginStopContainer(id, grace);
  }
}
