package dev.podrace.junit.internal.world;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.pod.Fact;
import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.store.Server.Outcome;
import dev.podrace.junit.internal.store.Store;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.junit.internal.world.Move.Lane;
import dev.podrace.junit.internal.world.Move.Need;
import dev.podrace.junit.internal.world.PodLife.Point;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.decision.Disruptions;
import dev.podrace.model.pod.Exposure;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.fault.Scheduling;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.HistoryScenario;
import dev.podrace.spec.history.StatusLine;
import dev.podrace.spec.history.Update.Shown;
import dev.podrace.spec.release.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes each pod of the store through its {@link PodLife}. */
public final class Kubelets {
  /** The one node that the API shows. */
  public static final String NODE = "node-1";

  private record Report(Name pod, Point point, Set<Fact> old) {}

  private record Removal(Name pod, Deletion how) {}

  /** The limits of the pods' histories. */
  public final Set<String> bounds = new LinkedHashSet<>();

  private final Setting setting;
  private final Profile profile;
  private final Function<HistoryScenario, Histories> explored;
  private final PodStatuses statuses = new PodStatuses();
  private final Map<Text, PodLife> lifeOfPod = new HashMap<>();
  private final Map<List<Object>, PodLife> lives = new HashMap<>();

  Kubelets(Setting setting, Profile profile, Function<HistoryScenario, Histories> explored) {
    this.setting = setting;
    this.profile = profile;
    this.explored = explored;
  }

  /** Returns the runs of the pods that the store has, each of which knows of its deletion. */
  PersistentMap<Name, PodRun> following(Store store, PersistentMap<Name, PodRun> known) {
    PersistentMap<Name, PodRun> runs = PersistentMap.empty();
    for (Text pod : store.shelf(Resources.PODS).objects()) {
      Tree tree = pod.tree();
      PodRun run = known.get(pod.name());
      if (run == null || !run.uid().equals(Meta.uid(tree))) {
        if (!tree.at("spec.schedulingGates").isEmpty()) {
          continue;
        }
        PodLife life = lifeOf(pod);
        run = new PodRun(Meta.uid(tree), life, life.start, Set.of());
      } else if (!statuses.manifestOf(tree).equals(run.life().spec)) {
        throw new NoVerdict(
            "the spec of the pod "
                + pod.name().name()
                + " is changed in place, which the search does not follow. Replace the pod");
      }
      Point deleted = run.point().deleted;
      runs =
          runs.with(pod.name(), Meta.isDeleting(tree) && deleted != null ? run.at(deleted) : run);
    }
    return runs;
  }

  private PodLife lifeOf(Text pod) {
    return lifeOfPod.computeIfAbsent(
        pod,
        any -> {
          PodSpec spec = statuses.manifestOf(pod.tree());
          Exposure exposure = statuses.templateOf(pod.tree()).exposure();
          return lives.computeIfAbsent(
              List.of(spec, exposure),
              key ->
                  new PodLife(
                      spec,
                      setting.budgets.stream()
                          .map(each -> each.onNode().isEmpty() ? 0 : each.times())
                          .toList(),
                      faults -> explore(spec, exposure, faults)));
        });
  }

  private Histories explore(PodSpec spec, Exposure exposure, List<Integer> faults) {
    List<HistoryScenario.Budget> budgets =
        new ArrayList<>(List.of(new HistoryScenario.Budget(1, List.of(Disturbance.DELETION))));
    for (int i = 0; i < faults.size(); i++) {
      if (faults.get(i) > 0) {
        budgets.add(new HistoryScenario.Budget(faults.get(i), setting.budgets.get(i).onNode()));
      }
    }
    Histories histories =
        explored.apply(
            new HistoryScenario(PodManifest.of("pod", spec), exposure, budgets, profile));
    if (!histories.isComplete()) {
      throw new NoVerdict(
          "a pod has over "
              + Histories.MAX_STATES
              + " states. Allow fewer faults, or leave out a container");
    }
    histories.bounds().stream()
        .filter(bound -> !bound.matches("(one pod|up to |nobody ).*"))
        .forEach(bounds::add);
    return histories;
  }

  /** A Job's pod ends in the end if {@code jobsEnd}. Any other may run for ever. */
  void addMoves(World world, boolean jobsEnd, List<Move> moves) {
    world
        .pods()
        .forEach(
            (name, run) -> {
              Tree pod = requireNonNull(world.store().shelf(Resources.PODS).get(name)).tree();
              boolean mustGoOn =
                  !run.point().rests || (jobsEnd && Meta.controller(pod).get("kind").is("Job"));
              for (int i = 0; i < run.point().edges.size(); i++) {
                PodLife.Edge edge = run.point().edges.get(i);
                if (isAffordable(world, edge)) {
                  moves.add(
                      new Move(
                          new Lane(Words.KUBELET, "status " + i + " of", name),
                          mustGoOn && edge.isFree() ? Need.OF_CLUSTER : Need.NONE,
                          () -> report(world, name, run, edge)));
                }
              }
              if (pod.get("spec").has("readinessGates")
                  && pod.get("status").has("containerStatuses")) {
                PodLife.Edge same = new PodLife.Edge(run.point(), List.of());
                moves.add(
                    new Move(
                        new Lane(Words.KUBELET, "gates of", name),
                        Need.OF_CLUSTER,
                        () -> report(world, name, run, same)));
              }
              if (!Meta.isDeleting(pod)) {
                addDeletion(world, Allowed.DELETION, new Removal(name, Deletion.GRACEFUL), moves);
              }
              addDeletion(world, Allowed.FORCE_DELETION, new Removal(name, Deletion.NOW), moves);
            });
  }

  private boolean isAffordable(World world, PodLife.Edge edge) {
    for (int i = 0; i < edge.cost().size(); i++) {
      if (world.spent().get(i) + edge.cost().get(i) > setting.budgets.get(i).times()) {
        return false;
      }
    }
    return true;
  }

  private void addDeletion(World world, String fault, Removal removal, List<Move> moves) {
    int budget = setting.budgetFor(world, fault);
    if (budget >= 0) {
      moves.add(
          new Move(
              new Lane(Words.SOMEBODY, fault, removal.pod()),
              Need.NONE,
              () -> {
                Draft draft = new Draft(setting, world);
                draft.spend(budget, 1);
                Outcome outcome =
                    draft.apply(
                        setting.server.change(
                            world.store(),
                            removal,
                            world::mentions,
                            access ->
                                podsOf(access).delete(Target.of(removal.pod()), removal.how())));
                return outcome.changes().isEmpty()
                    ? null
                    : new Move.Step(
                        draft.finish(),
                        () ->
                            List.of(
                                new Move.Told(
                                    Words.SOMEBODY,
                                    "deletes Pod " + removal.pod().name() + " (" + fault + ")")));
              }));
    }
  }

  private Move.@Nullable Step report(World world, Name name, PodRun run, PodLife.Edge edge) {
    Shown shown = edge.to().shown;
    if (!edge.isFree()
        && shown.status().conditions().contains(Disruptions.EVICTED)
        && !run.point().shown.status().conditions().contains(Disruptions.EVICTED)
        && !mayEvict(world, name)) {
      return null;
    }
    Draft draft = new Draft(setting, world);
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < edge.cost().size(); i++) {
      if (edge.cost().get(i) > 0) {
        draft.spend(i, edge.cost().get(i));
        faults.add(setting.budgets.get(i).ofPods());
      }
    }
    draft.pods = world.pods().with(name, run.at(edge.to()));
    Report report = new Report(name, edge.to(), run.old());
    draft.apply(
        setting.server.change(
            world.store(), report, world::mentions, access -> write(podsOf(access), report)));
    World next = draft.finish();
    return new Move.Step(
        next,
        () -> {
          String status =
              next.store().shelf(Resources.PODS).get(name) == null
                  ? "is gone"
                  : "shows "
                      + StatusLine.of(
                          shown.status(), shown.deletionGracePeriod().isPresent(), false);
          return List.of(
              new Move.Told(
                  Words.KUBELET,
                  "Pod "
                      + name.name()
                      + " "
                      + status.replaceAll(
                          ", (sandbox|Initialized|ContainersReady|10\\.[\\d.]+)", "")
                      + (faults.isEmpty() ? "" : " (after " + String.join(" and ", faults) + ")")));
        });
  }

  /** A drain keeps to the disruption budgets. */
  private boolean mayEvict(World world, Name pod) {
    Http eviction =
        new Http(
            "POST",
            "/api/v1/namespaces/"
                + pod.namespace()
                + "/pods/"
                + pod.name()
                + "/eviction?dryRun=All",
            "application/json",
            "",
            Tree.map(
                    "apiVersion",
                    "policy/v1",
                    "kind",
                    "Eviction",
                    "metadata",
                    Tree.map("name", pod.name()))
                .toString());
    return Http.codeOf(
            setting
                .server
                .answer(
                    world.store(), setting.server.texts.of(eviction.toString()), world::mentions)
                .reply()
                .toString())
        < 300;
  }

  private static View<Tree> podsOf(Server.Access access) {
    return access.edge().registry().stored().view(Resources.PODS);
  }

  private void write(View<Tree> pods, Report report) {
    Shown shown = report.point().shown;
    Target target = Target.of(report.pod());
    Tree pod = pods.get(report.pod()).orElseThrow();
    if (!pod.get("spec").has("nodeName") && !Scheduling.isUnbound(shown.status())) {
      pod = pods.patch(target, new Edit.Bind(NODE));
    }
    pods.patchStatus(target, new Edit.Set("status", statuses.of(pod, shown, report.old())));
    shown
        .deletionGracePeriod()
        .ifPresent(grace -> pods.delete(target, grace.isZero() ? Deletion.NOW : Deletion.GRACEFUL));
  }
}
