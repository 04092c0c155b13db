package dev.podrace.spec.neighbour.installer;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Variable;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.installer.Member;
import dev.podrace.model.controlplane.installer.NodeStatus;
import dev.podrace.model.controlplane.installer.OperatorStatus;
import dev.podrace.model.controlplane.installer.SyncRollout;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.spec.neighbour.Rig;
import dev.podrace.spec.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What must hold of the static pod installer. */
public final class InstallerRules {
  public static final Rule ONE_INSTALLATION_AT_A_TIME =
      Rule.safety(
          "one-installation-at-a-time", "At most one node has an unfinished installer pod.");

  public static final Rule ROLLOUT_SPARES_THE_REST =
      Rule.safety(
          "rollout-spares-the-rest",
          "A rollout never takes down a member that serves if the API showed another as down when"
              + " the installer looked. A member serves while it is both Running and Ready.");

  public static final Rule ROLLOUT_FINISHES =
      Rule.liveness(
          "rollout-finishes",
          "In the end every node runs the latest revision and is recorded so, unless a member that"
              + " has that revision stays down.");

  public static final List<Rule> ALL =
      List.of(ONE_INSTALLATION_AT_A_TIME, ROLLOUT_SPARES_THE_REST, ROLLOUT_FINISHES);

  private static final String INSTALLER = Rig.actorOf(new SyncRollout());

  private final ClusterPods api;
  private final Variable<OperatorStatus> operator;
  private final List<String> nodes;

  InstallerRules(ClusterPods api, Variable<OperatorStatus> operator, List<String> nodes) {
    this.api = api;
    this.operator = operator;
    this.nodes = nodes;
  }

  void require(Model model) {
    model.always(ONE_INSTALLATION_AT_A_TIME.id(), state -> installing(api.list(state)) <= 1);

    // A member may die just after the installer has looked, for which nobody is to blame.
    Monitor<PersistentMap<PodName, Boolean>> seen =
        model.monitor(
            "members as last seen",
            PersistentMap.<PodName, Boolean>empty(),
            api.calls("getPod").and(this::readsMember),
            (serving, event, before) -> {
              PodName name = event.call().argument(0, PodName.class);
              return event.failed() || !event.actor().equals(INSTALLER)
                  ? serving
                  : serving.with(name, serves(api.get(before, name)));
            });
    model.never(
        ROLLOUT_SPARES_THE_REST.id(),
        api.calls("createPod"),
        (event, before) -> {
          Predicate<String> served =
              node -> {
                PodName name = ControlPlane.ETCD.mirrorPod(node);
                return before.get(seen).getOrDefault(name, serves(api.get(before, name)));
              };
          return ControlPlane.nodeOf(event.call().argument(0, PodManifest.class))
                  .filter(served)
                  .isPresent()
              && !nodes.stream().allMatch(served);
        });

    model.eventuallyAlways(ROLLOUT_FINISHES.id(), this::isOver);
  }

  private static boolean serves(Optional<Pod> member) {
    return member
        .map(Pod::status)
        .filter(status -> status.phase() == PodPhase.RUNNING && status.isReady())
        .isPresent();
  }

  private boolean readsMember(Call call) {
    return nodes.stream().map(ControlPlane.ETCD::mirrorPod).anyMatch(call.arguments()::contains);
  }

  private static long installing(Stream<Pod> pods) {
    return pods.filter(pod -> !pod.status().phase().isTerminal())
        .flatMap(pod -> ControlPlane.nodeOf(pod.manifest()).stream())
        .distinct()
        .count();
  }

  private boolean isOver(State state) {
    OperatorStatus status = state.get(operator);
    List<Pod> updated =
        nodes.stream()
            .flatMap(node -> api.get(state, ControlPlane.ETCD.mirrorPod(node)).stream())
            .filter(pod -> Member.revisionOf(pod) == status.latestRevision())
            .toList();
    List<NodeStatus> finished =
        nodes.stream().map(node -> NodeStatus.at(node, status.latestRevision())).toList();
    return updated.stream().anyMatch(pod -> !serves(Optional.of(pod)))
        || (updated.size() == nodes.size() && status.nodes().equals(finished));
  }
}
