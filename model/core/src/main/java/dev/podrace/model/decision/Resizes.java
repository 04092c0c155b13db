package dev.podrace.model.decision;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Decides what becomes of new requests in a running pod's spec. */
public final class Resizes {
  private static final PodCondition INFEASIBLE =
      new PodCondition(PodCondition.RESIZE_PENDING, true, "Infeasible");
  private static final PodCondition DEFERRED =
      new PodCondition(PodCondition.RESIZE_PENDING, true, "Deferred");

  private Resizes() {}

  /** Says whether any container asks for something else than it has been granted. */
  public static boolean isAsked(PodSpec wanted, PodSpec granted) {
    return !withRequestsOf(wanted, granted).equals(wanted);
  }

  /**
   * Returns the pod as its worker is to run it: as wanted if that fits, and otherwise with its old
   * requests and the reason why it waits.
   */
  public static Pod granting(
      Pod wanted,
      PodSpec granted,
      RuntimeStatus runtime,
      Resources heldByOthers,
      Resources capacity) {
    Resources requests = wanted.spec().requests();
    boolean unable =
        runtime.containers().stream()
            .anyMatch(
                each ->
                    each.mayBeRunning()
                        && each.requests().isEmpty()
                        && !wanted
                            .spec()
                            .container(each.info().name())
                            .map(Container::requests)
                            .equals(
                                granted.container(each.info().name()).map(Container::requests)));
    boolean infeasible =
        unable || Admission.shortage(requests, Resources.NONE, capacity).isPresent();
    if (!infeasible && Admission.shortage(requests, heldByOthers, capacity).isEmpty()) {
      return wanted;
    }
    return wanted
        .atGeneration(
            wanted.generation(), wanted.manifest().withSpec(withRequestsOf(wanted.spec(), granted)))
        .withStatus(wanted.status().with(infeasible ? INFEASIBLE : DEFERRED));
  }

  /** Returns the spec with the requests that are in force in the runtime. */
  public static PodSpec inForce(PodSpec spec, RuntimeStatus runtime) {
    return spec.mapContainers(
        each ->
            Lists.last(runtime.instancesOf(each.name()), ContainerRecord::mayBeRunning)
                .flatMap(ContainerRecord::requests)
                .map(each::withRequests)
                .orElse(each));
  }

  /** Returns the containers to resize in place. Those that shrink come first, to make room. */
  public static List<ContainerRecord> inPlace(PodSpec spec, RuntimeStatus runtime) {
    Function<ContainerRecord, Container> specOf =
        each -> spec.container(each.info().name()).orElseThrow();
    return runtime.containers().stream()
        .filter(
            each ->
                each.is(ContainerInfo.State.RUNNING)
                    && spec.container(each.info().name())
                        .filter(wanted -> isDue(each, wanted) && !wanted.restartsOnResize())
                        .isPresent())
        .sorted(
            Comparator.comparing(
                each ->
                    Admission.shortage(
                            specOf.apply(each).requests(),
                            Resources.NONE,
                            each.requests().orElseThrow())
                        .isPresent()))
        .toList();
  }

  static boolean isDue(ContainerRecord instance, Container wanted) {
    return instance.requests().filter(inForce -> !inForce.equals(wanted.requests())).isPresent();
  }

  private static PodSpec withRequestsOf(PodSpec spec, PodSpec other) {
    return spec.mapContainers(
        each ->
            other
                .container(each.name())
                .map(Container::requests)
                .map(each::withRequests)
                .orElse(each));
  }
}
