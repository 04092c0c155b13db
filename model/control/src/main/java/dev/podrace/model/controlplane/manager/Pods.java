package dev.podrace.model.controlplane.manager;

import dev.podrace.model.api.tree.Amounts;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Kinds;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.port.PortException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What the controllers read in a pod. */
public final class Pods {
  /** The pods that are the least loss come first. */
  public static final Comparator<Tree> LEAST_LOSS =
      Comparator.comparing((Tree pod) -> !node(pod).isEmpty())
          .thenComparing(pod -> pod.at("status.phase").is("Running"))
          .thenComparing(Pods::isReady)
          .thenComparing(
              pod -> Amounts.of(Meta.annotation(pod, "controller.kubernetes.io/pod-deletion-cost")))
          .thenComparing(
              pod -> Conditions.of(pod, "Ready").get("lastTransitionTime").text(),
              Comparator.reverseOrder())
          .thenComparingLong(pod -> -restarts(pod))
          .thenComparing(
              pod -> pod.at("metadata.creationTimestamp").text(), Comparator.reverseOrder());

  private Pods() {}

  public static String node(Tree pod) {
    return pod.get("spec").get("nodeName").text();
  }

  public static boolean isActive(Tree pod) {
    return !Meta.isTerminal(pod) && !Meta.isDeleting(pod);
  }

  public static boolean isReady(Tree pod) {
    return Conditions.isTrue(pod, "Ready");
  }

  public static Stream<Tree> containerStatuses(Tree pod) {
    return Stream.concat(
        pod.at("status.initContainerStatuses").stream(),
        pod.at("status.containerStatuses").stream());
  }

  public static long restarts(Tree pod) {
    return containerStatuses(pod).mapToLong(each -> each.get("restartCount").number()).sum();
  }

  /**
   * Says whether the pod has been ready for as long as its owner asks, or else wakes the pass then.
   */
  public static boolean isAvailable(Manager parts, Tree owner, Tree pod, Stage<Manager> pass) {
    long least = owner.at("spec.minReadySeconds").number();
    return isReady(pod)
        && (least == 0
            || parts.hasCome(
                Times.parse(Conditions.of(pod, "Ready").get("lastTransitionTime")) + least, pass));
  }

  /**
   * Says whether a node has turned the pod away within this second, and if so wakes the pass after
   * it. Its successor waits, or a clock that stands still would see pods made without end.
   */
  public static boolean wasJustRejected(Manager parts, Tree pod, Stage<Manager> pass) {
    return pod.at("status.phase").is("Failed")
        && pod.get("status").has("reason")
        && !pod.get("status").has("podIP")
        && containerStatuses(pod).noneMatch(each -> each.has("containerID"))
        && !parts.hasCome(Meta.created(pod) + 1, pass);
  }

  /** Returns a new pod of this owner. */
  public static Tree fromTemplate(Tree owner, Tree template) {
    Tree meta = template.get("metadata");
    return Tree.map(
        "apiVersion",
        "v1",
        "kind",
        "Pod",
        "spec",
        template.get("spec"),
        "metadata",
        Tree.map(
            "namespace",
            Meta.namespace(owner),
            "generateName",
            Meta.name(owner) + "-",
            "labels",
            meta.get("labels"),
            "annotations",
            meta.get("annotations"),
            "finalizers",
            meta.get("finalizers"),
            "ownerReferences",
            Tree.list(Meta.asController(owner))));
  }

  /** Creates an owner's pod, and tells how that went. */
  public static Tree create(Manager parts, Tree owner, Tree pod) {
    try {
      Tree created = parts.pods().create(pod);
      parts.tell(owner, "SuccessfulCreate", "Created pod: " + Meta.name(created));
      return created;
    } catch (PortException e) {
      parts.recorder().record(owner, true, "FailedCreate", "Error creating: " + e.getMessage());
      throw e;
    }
  }

  /** Deletes an owner's pod, unless that has been asked for. */
  public static void delete(Manager parts, Tree owner, Tree pod) {
    if (!Meta.isDeleting(pod)) {
      parts.delete(Resources.PODS, pod);
      parts.tell(owner, "SuccessfulDelete", "Deleted pod: " + Meta.name(pod));
    }
  }

  /** Returns the pods of a namespace that a label selector matches. */
  public static List<Tree> selected(Kinds kinds, String namespace, Tree selector) {
    return kinds
        .view(Resources.PODS)
        .find(Keys.pods(namespace, selector.get("matchLabels")))
        .stream()
        .filter(pod -> Selector.matches(selector, Meta.labels(pod)))
        .toList();
  }
}
