package dev.podrace.junit;

import dev.podrace.kube.Manifests;
import dev.podrace.kube.node.Stamps;
import dev.podrace.model.Kubelet;
import dev.podrace.model.control.Workloads;
import dev.podrace.model.decision.Disruptions;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Makes things happen to one pod of an {@link EmbeddedKubelet} or an {@link EmbeddedCluster}.
 *
 * <p>Each method waits for the code under test to create the pod, and for the container to run. If
 * that does not come about, it throws an {@link AssertionError} that shows the pod's state. A
 * container or a probe that the pod does not have is an {@link IllegalArgumentException}.
 */
public final class PodControl {
  private static final Duration STEP = Duration.ofSeconds(1);
  private static final Duration LONGEST_ADVANCE = Duration.ofMinutes(15);
  private static final int KILLED = 137;
  private static final int HIGHEST_EXIT_CODE = 255;

  private final PodHost node;
  private final Patience patience;
  private final String description;
  private final Predicate<Pod> selector;

  PodControl(PodHost node, Patience patience, String description, Predicate<Pod> selector) {
    this.node = node;
    this.patience = patience;
    this.description = description;
    this.selector = selector;
  }

  /** Returns the pod as the API server holds it once the node has nothing left to do. */
  public Pod get() {
    return await("find", pod -> true);
  }

  /**
   * Moves the clock a second at a time until the pod meets the condition, and returns that pod. The
   * condition must be one that the node brings about: the code under test is not waited for.
   *
   * @throws AssertionError if 15 min on the node's clock do not bring it about
   */
  public Pod advanceUntil(Predicate<? super Pod> condition) {
    Duration limit = node.elapsed().plus(LONGEST_ADVANCE);
    Pod pod = get();
    while (!condition.test(pod)) {
      if (node.elapsed().compareTo(limit) >= 0) {
        throw new AssertionError(
            "the condition did not hold within 15 min on the node's clock; for a longer wait, call"
                + " advance() first. "
                + PodSummary.of(pod));
      }
      node.tick(STEP);
      pod = node.reread(pod).filter(selector).orElseGet(this::get);
    }
    return pod;
  }

  /** Makes the container exit now, with a code from 0 to 255. */
  public PodControl exit(String container, int exitCode) {
    if (exitCode < 0 || exitCode > HIGHEST_EXIT_CODE) {
      throw new IllegalArgumentException("an exit code is from 0 to 255, not " + exitCode);
    }
    return act(
        "end", container, Optional.empty(), (all, uid) -> all.exit(uid, container, exitCode));
  }

  /**
   * Makes this instance of the container fail its readiness probe from now on. The pod turns
   * unready when the clock has moved by the probe's period times its failure threshold.
   */
  public PodControl failReadiness(String container) {
    return answer(container, ProbeType.READINESS, false);
  }

  /** Makes the container pass its readiness probe again, from the next time that it is probed. */
  public PodControl passReadiness(String container) {
    return answer(container, ProbeType.READINESS, true);
  }

  /**
   * Makes this instance of the container fail its liveness probe from now on. It is stopped when
   * the clock has moved by the probe's period times its failure threshold.
   */
  public PodControl failLiveness(String container) {
    return answer(container, ProbeType.LIVENESS, false);
  }

  /** Makes this instance of the container outlive its stop signal, until its grace period ends. */
  public PodControl ignoreStopSignal(String container) {
    return act(
        "reach", container, Optional.empty(), (all, uid) -> all.ignoreStopSignal(uid, container));
  }

  /**
   * Kills the pod's sandbox. The kubelet stops the containers and, if the restart policy allows,
   * starts the pod again from its init containers.
   */
  public PodControl loseSandbox() {
    await("kill the sandbox of", pod -> node.kubeletOf(pod).workloads().killSandbox(uidOf(pod)));
    node.settle();
    return this;
  }

  /** Kills the container for memory. It shows exit code 137 and the reason {@code OOMKilled}. */
  public PodControl runOutOfMemory(String container) {
    return act(
        "end",
        container,
        Optional.empty(),
        (all, uid) -> all.runOutOfMemory(uid, container, KILLED));
  }

  /** Has the kubelet evict the pod for node pressure. It turns Failed, with {@code Evicted}. */
  public PodControl evictForPressure() {
    requireOrdinary();
    return strain("evict", (kubelet, uid) -> kubelet.strains().exhaust(uid));
  }

  /** Has the kubelet evict the pod for its own use of storage, with no {@code DisruptionTarget}. */
  public PodControl exceedStorageLimit() {
    requireOrdinary();
    return strain("evict", (kubelet, uid) -> kubelet.strains().exceedStorageLimit(uid));
  }

  /** Has the kubelet end the pod for a critical one. It turns Failed, with {@code Preempting}. */
  public PodControl preempt() {
    return strain("preempt", Kubelet::preempt);
  }

  /**
   * Shuts the pod's node down gracefully, until a cluster's {@link NodeControl#recover}. Its pods
   * turn Failed, with {@code Terminated}.
   */
  public PodControl shutDownNode() {
    return strain("shut down the node of", (kubelet, uid) -> node.shutDownNodeOf(get()));
  }

  /**
   * Restarts the kubelet, which then refuses the pod. It turns Failed, with {@code NodeAffinity}.
   */
  public PodControl rejectAfterRestart() {
    return strain(
        "reject",
        (kubelet, uid) -> {
          kubelet.strains().refuse(uid, PodEvent.Reason.NODE_AFFINITY);
          kubelet.restart();
        });
  }

  /**
   * Marks the pod as a {@code DisruptionTarget} and deletes it, as a drain does.
   *
   * @throws AssertionError if a disruption budget of an {@link EmbeddedCluster} refuses
   */
  public PodControl drain() {
    if (!node.servesEvictions()) {
      return takeAway(Disruptions.EVICTED);
    }
    if (!node.client().pods().resource(get()).evict()) {
      throw new AssertionError(failure("drain", "A disruption budget refuses its eviction."));
    }
    node.settle();
    return this;
  }

  /** Marks and deletes the pod, as the scheduler does for one of higher priority. */
  public PodControl preemptByScheduler() {
    return takeAway(Disruptions.PREEMPTED);
  }

  /** Marks and deletes the pod, as a NoExecute taint on its node does. */
  public PodControl evictForTaint() {
    return takeAway(Disruptions.TAINTED);
  }

  private void requireOrdinary() {
    if (Manifests.of(get()).manifest().spec().priority() >= PodSpec.CRITICAL_PRIORITY) {
      throw new IllegalArgumentException(
          "the " + description + " is critical, so no kubelet evicts it");
    }
  }

  private PodControl takeAway(PodCondition mark) {
    Pod pod = get();
    KubernetesClient client = node.client();
    client
        .pods()
        .resource(pod)
        .editStatus(
            now ->
                new PodBuilder(now)
                    .editStatus()
                    .addNewCondition()
                    .withType(mark.type())
                    .withStatus("True")
                    .withReason(mark.reason())
                    .withLastTransitionTime(Stamps.format(Instant.now()))
                    .endCondition()
                    .endStatus()
                    .build());
    client.pods().resource(pod).delete();
    node.settle();
    return this;
  }

  private PodControl strain(String aim, BiConsumer<Kubelet, PodUid> how) {
    Pod pod = await(aim, any -> true);
    how.accept(node.kubeletOf(pod), uidOf(pod));
    node.kubeletOf(pod).poll();
    node.settle();
    return this;
  }

  /**
   * Makes this instance of the container fail every probe that it has, and outlive its stop signal.
   */
  public PodControl hang(String container) {
    return act(
        "hang",
        container,
        Optional.empty(),
        (all, uid) ->
            all.ignoreStopSignal(uid, container)
                && Stream.of(ProbeType.values())
                    .allMatch(type -> all.setProbeResult(uid, container, type, false)));
  }

  private PodControl answer(String container, ProbeType type, boolean passes) {
    return act(
        "change a probe of",
        container,
        Optional.of(type),
        (all, uid) -> all.setProbeResult(uid, container, type, passes));
  }

  private PodControl act(
      String verb, String name, Optional<ProbeType> probe, BiPredicate<Workloads, PodUid> action) {
    String aim = verb + " a running container '" + name + "' in";
    await(
        aim,
        pod -> {
          Container container = container(pod, name);
          probe.ifPresent(type -> requireProbe(container, type));
          if (action.test(node.kubeletOf(pod).workloads(), uidOf(pod))) {
            return true;
          }
          if (!node.clockRuns() && PodSummary.backsOff(pod, name)) {
            throw new AssertionError(
                failure(aim, PodSummary.of(pod))
                    + " The back-off ends only when the clock moves: call advance() first.");
          }
          return false;
        });
    node.settle();
    return this;
  }

  /** Waits until there is just one such pod, it is on the node, and the attempt succeeds on it. */
  private Pod await(String aim, Predicate<Pod> attempt) {
    return patience.until(
        () -> {
          List<Pod> found = node.settle().stream().filter(selector).toList();
          return found.size() == 1
              ? Optional.of(found.get(0)).filter(node::hosts).filter(attempt)
              : Optional.empty();
        },
        () -> failure(aim, obstacle()));
  }

  private String failure(String aim, String obstacle) {
    return "cannot " + aim + " the " + description + ". " + obstacle;
  }

  private String obstacle() {
    List<Pod> all = node.serversPods();
    List<Pod> found = all.stream().filter(selector).toList();
    if (found.isEmpty()) {
      return "There is no such pod. The pods are " + PodSummary.names(all) + ".";
    }
    if (found.size() > 1) {
      return "There are several: " + PodSummary.names(found) + ". Name one with pod().";
    }
    return node.hosts(found.get(0)) ? PodSummary.of(found.get(0)) : node.whyNotHosted(found.get(0));
  }

  private Container container(Pod pod, String name) {
    List<Container> all =
        Stream.concat(
                pod.getSpec().getInitContainers().stream(), pod.getSpec().getContainers().stream())
            .toList();
    return all.stream()
        .filter(each -> name.equals(each.getName()))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the %s has no container '%s', only %s"
                        .formatted(
                            description, name, all.stream().map(Container::getName).toList())));
  }

  private void requireProbe(Container container, ProbeType type) {
    if ((type == ProbeType.READINESS ? container.getReadinessProbe() : container.getLivenessProbe())
        == null) {
      throw new IllegalArgumentException(
          "container '%s' of the %s has no %sProbe, so the kubelet never asks: add one to its spec"
              .formatted(container.getName(), description, type.name().toLowerCase(Locale.ROOT)));
    }
  }

  private static PodUid uidOf(Pod pod) {
    return new PodUid(pod.getMetadata().getUid());
  }
}
