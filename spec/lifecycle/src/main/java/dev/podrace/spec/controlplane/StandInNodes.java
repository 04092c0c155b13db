package dev.podrace.spec.controlplane;

import dev.podrace.model.controlplane.installer.Member;
import dev.podrace.model.controlplane.installer.Operand;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ApiServer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Stands in for the nodes of a control plane: all that shows of them is pods in the API. */
final class StandInNodes {
  static final Operand ETCD = new Operand(PodName.of("etcd"), "installer");

  static final PodStatus STARTING = status(PodPhase.RUNNING, false);
  static final PodStatus READY = status(PodPhase.RUNNING, true);
  static final PodStatus SUCCEEDED = status(PodPhase.SUCCEEDED, false);
  static final PodStatus FAILED = status(PodPhase.FAILED, false);

  private final ApiServer api;

  StandInNodes(ApiServer api) {
    this.api = api;
  }

  /** Returns a node's static pod, under the name that its kubelet gives it. */
  static PodManifest member(String node, int revision) {
    PodSpec spec = PodSpec.of(Container.of("etcd", "etcd")).withRestartPolicy(RestartPolicy.NEVER);
    return PodManifest.of(ETCD.mirrorPod(node), spec)
        .withLabel(Member.REVISION, Integer.toString(revision));
  }

  /** Returns the node of an installer pod, and nothing for any other pod. */
  static Optional<String> nodeOf(PodManifest pod) {
    return Optional.ofNullable(pod.labels().get(Operand.NODE));
  }

  /** Shows a new static pod on the node. */
  void mirror(String node, int revision, PodStatus status) {
    PodUid hash = new PodUid(node + "-" + revision);
    report(api.createMirrorPod(Pod.of(hash, member(node, revision), PodSource.FILE)), status);
  }

  /** Does the node's next job: run an installer pod, swap the static pod, or see it turn ready. */
  void advance(String node) {
    List<Pod> pods = api.listPods();
    Pod member = memberIn(pods, node);
    int written =
        installers(pods, node, PodPhase.SUCCEEDED).mapToInt(Member::revisionOf).max().orElse(0);
    Optional<Pod> installer = installers(pods, node, PodPhase.PENDING).findFirst();
    if (installer.isPresent()) {
      report(installer.get(), SUCCEEDED);
    } else if (written > Member.revisionOf(member)) {
      api.deletePod(member.name(), member.uid(), Duration.ZERO);
      mirror(node, written, STARTING);
    } else if (member.status().equals(STARTING)) {
      report(member, READY);
    }
  }

  /** Gives the node's static pod another status, if it has the one expected. */
  void change(String node, PodStatus expected, PodStatus next) {
    Pod member = memberIn(api.listPods(), node);
    if (member.status().equals(expected)) {
      report(member, next);
    }
  }

  /** Fails the node's installer pod, if it has one that is unfinished. */
  void failInstaller(String node) {
    installers(api.listPods(), node, PodPhase.PENDING).forEach(pod -> report(pod, FAILED));
  }

  private void report(Pod pod, PodStatus status) {
    api.patchStatus(pod.name(), pod.uid(), status);
  }

  private static Pod memberIn(List<Pod> pods, String node) {
    return pods.stream()
        .filter(pod -> pod.name().equals(ETCD.mirrorPod(node)))
        .findFirst()
        .orElseThrow();
  }

  private static Stream<Pod> installers(List<Pod> pods, String node, PodPhase phase) {
    return pods.stream()
        .filter(pod -> nodeOf(pod.manifest()).equals(Optional.of(node)))
        .filter(pod -> pod.status().phase() == phase);
  }

  private static PodStatus status(PodPhase phase, boolean ready) {
    return PodStatus.UNREPORTED
        .withPhase(phase, "")
        .withConditions(List.of(new PodCondition(PodCondition.READY, ready, "")));
  }
}
