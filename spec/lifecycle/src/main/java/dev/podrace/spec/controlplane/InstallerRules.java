package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.State;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.installer.Member;
import dev.podrace.model.controlplane.installer.NodeStatus;
import dev.podrace.model.controlplane.installer.OperatorStatus;
import dev.podrace.model.controlplane.installer.SyncRollout;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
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

  private final InstallerSetup setup;
  private final List<String> nodes;

  InstallerRules(InstallerSetup setup) {
    this.setup = setup;
    this.nodes = setup.nodes;
  }

  void require(Model model) {
    model.always(ONE_INSTALLATION_AT_A_TIME.id(), state -> installing(setup.pods(state)) <= 1);

    // A member may die just after the installer has looked, for which nobody is to blame.
    Monitor<PersistentMap<String, Boolean>> seen =
        model.monitor(
            "members as last seen",
            PersistentMap.<String, Boolean>empty(),
            setup.calls("getPod").and(call -> nodeReadBy(call).isPresent()),
            (serving, event, before) -> {
              String node = nodeReadBy(event.call()).orElseThrow();
              return event.failed() || !event.actor().equals(INSTALLER)
                  ? serving
                  : serving.with(node, serves(setup.member(before, node)));
            });
    model.never(
        ROLLOUT_SPARES_THE_REST.id(),
        setup.calls("createPod"),
        (event, before) -> {
          Predicate<String> served =
              node -> before.get(seen).getOrDefault(node, serves(setup.member(before, node)));
          return StandInNodes.nodeOf(event.call().argument(0, PodManifest.class))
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

  private Optional<String> nodeReadBy(Call call) {
    return nodes.stream()
        .filter(node -> call.arguments().contains(StandInNodes.ETCD.mirrorPod(node)))
        .findAny();
  }

  private static long installing(Stream<Pod> pods) {
    return pods.filter(pod -> !pod.status().phase().isTerminal())
        .flatMap(pod -> StandInNodes.nodeOf(pod.manifest()).stream())
        .distinct()
        .count();
  }

  private boolean isOver(State state) {
    OperatorStatus status = setup.status(state);
    List<Pod> updated =
        nodes.stream()
            .flatMap(node -> setup.member(state, node).stream())
            .filter(pod -> Member.revisionOf(pod) == status.latestRevision())
            .toList();
    List<NodeStatus> finished =
        nodes.stream().map(node -> NodeStatus.at(node, status.latestRevision())).toList();
    return updated.stream().anyMatch(pod -> !serves(Optional.of(pod)))
        || (updated.size() == nodes.size() && status.nodes().equals(finished));
  }
}
