package dev.podrace.spec.scenario;

import dev.podrace.explorer.Allowance;
import dev.podrace.explorer.Model;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.memory.InMemoryManifests;
import dev.podrace.model.pod.Exposure;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.fault.Scheduling;
import dev.podrace.spec.narrate.NodeNarrator;
import dev.podrace.spec.rule.NodeRules;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.StagedVolumes;
import dev.podrace.spec.world.Substitute;
import dev.podrace.spec.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * A scenario on one node: the shipped kubelet over in-memory ports, under every rule of {@link
 * NodeRules}. It is immutable; each method returns a changed copy.
 *
 * <p>To put other actors beside the kubelet, add them in {@link #extend}, or wrap the {@link World}
 * that {@link #build} returns: its model is still open, and its narrator says nothing of calls on
 * objects that are not the node's. {@link #buildNode} gives the node's objects as well.
 */
public final class NodeScenario implements Scenario {
  /** The world, and the node in it. */
  public record Built(World world, ExploredNode node) {}

  private record Allowed(
      int times, List<Disturbance> kinds, String bound, BiConsumer<ExploredNode, Allowance> add) {}

  private String setting;
  private List<PodManifest> apiPods = List.of();
  private List<PodManifest> staticPods = List.of();
  private List<Allowed> allowed = List.of();
  private List<Bound> bounds =
      List.of(Grain.NO_RESYNC, Grain.NO_BACK_OFF_RESET, Grain.NO_WATCHDOGS);
  private List<Substitute> substitutes = List.of();
  private List<Consumer<ExploredNode>> goals = List.of();
  private List<Consumer<ExploredNode>> extensions = List.of();

  private Resources capacity = Resources.UNLIMITED;
  private List<PodManifest> laterPods = List.of();
  private boolean fromRunningPods;
  private boolean hasVolumeDriver;
  private boolean hasRules = true;
  private boolean countsGenerations;
  private Optional<Exposure> exposure = Optional.empty();

  /**
   * Starts a scenario with no pods, at full grain. {@code setting} is for a counterexample's
   * reader.
   */
  public NodeScenario(String setting) {
    this.setting = setting;
  }

  /** Adds a pod that is in the API at the start. */
  public NodeScenario pod(PodManifest manifest) {
    return changed(copy -> copy.apiPods = Lists.plus(apiPods, manifest));
  }

  /** Adds a pod that an actor of the caller's may create, once. */
  public NodeScenario laterPod(PodManifest manifest) {
    return changed(copy -> copy.laterPods = Lists.plus(laterPods, manifest));
  }

  /** Adds a static pod. A further one of its name is a version that an edit may bring. */
  public NodeScenario staticPod(PodManifest manifest) {
    return changed(copy -> copy.staticPods = Lists.plus(staticPods, manifest));
  }

  /** Has the API count each pod's generations from its creation, and not only once it is edited. */
  public NodeScenario countingGenerations() {
    return changed(copy -> copy.countsGenerations = true);
  }

  /** Lets only those faults happen that a pod with this exposure can meet. */
  public NodeScenario exposedAs(Exposure given) {
    return changed(copy -> copy.exposure = Optional.of(given));
  }

  /** Sets what pods may request in all. */
  public NodeScenario capacity(Resources resources) {
    return changed(copy -> copy.capacity = resources);
  }

  /** Starts when the pods have come to run, so that their start is not explored. */
  public NodeScenario fromRunningPods() {
    return changed(copy -> copy.fromRunningPods = true);
  }

  /**
   * Allows this many disturbances, each of any of these kinds. The budget is the sum of all such.
   */
  public NodeScenario allow(int times, Disturbance... kinds) {
    return allow(times, List.of(kinds), List.of(), (node, limit) -> {});
  }

  /** Allows this many of these kinds and of the caller's own, which {@code bounds} names. */
  public NodeScenario allow(
      int times,
      List<Disturbance> kinds,
      List<String> bounds,
      BiConsumer<ExploredNode, Allowance> add) {
    return allow(
        new Allowed(
            times,
            kinds,
            String.join(
                "; ", Lists.concat(kinds.stream().map(kind -> kind.bound).toList(), bounds)),
            add.andThen((node, limit) -> kinds.forEach(kind -> kind.addTo(node, limit)))));
  }

  /** Allows this many of a disturbance of the caller's own, which {@code bound} names. */
  public NodeScenario allow(int times, String bound, BiConsumer<ExploredNode, Allowance> add) {
    return allow(new Allowed(times, List.of(), bound, add));
  }

  private NodeScenario allow(Allowed group) {
    return changed(copy -> copy.allowed = Lists.plus(allowed, group));
  }

  /** Sends the pods' volumes through the volume manager, to a driver that stages them. */
  public NodeScenario withVolumeDriver() {
    return changed(copy -> copy.hasVolumeDriver = true);
  }

  /**
   * Makes the relist, the status writer and the probes atomic, for a scenario that is about none of
   * them.
   */
  public NodeScenario coarse() {
    return with(Grain.ATOMIC_RELIST, Grain.ATOMIC_STATUS_WRITE, Grain.ATOMIC_PROBES);
  }

  /** Returns the same pods and disturbances from the pods' creation, with no pass atomic. */
  public NodeScenario inFull() {
    return changed(
        copy -> {
          copy.setting = "The pods have just been given to the node.";
          copy.fromRunningPods = false;
          copy.bounds =
              Lists.without(bounds, bound -> bound instanceof Grain grain && grain.isCoarse());
        });
  }

  /** Narrows the search. */
  public NodeScenario with(Bound... further) {
    return changed(copy -> copy.bounds = Lists.concat(bounds, List.of(further)));
  }

  /** Takes a bound back. */
  public NodeScenario without(Bound bound) {
    return changed(copy -> copy.bounds = Lists.without(bounds, bound::equals));
  }

  /** Adds must-reach goals. They are left out if the user lowers the budget. */
  public NodeScenario goals(Consumer<ExploredNode> add) {
    return changed(copy -> copy.goals = Lists.plus(goals, add));
  }

  /** Adds objects, actors or rules of the caller's own. To replace anything takes a bound. */
  public NodeScenario extend(Consumer<ExploredNode> add) {
    return changed(copy -> copy.extensions = Lists.plus(extensions, add));
  }

  /** Puts a bug back. */
  public NodeScenario substitute(Substitute substitute) {
    return changed(copy -> copy.substitutes = Lists.plus(substitutes, substitute));
  }

  /** Leaves out every rule, for a search that asks only what can happen. */
  public NodeScenario withoutRules() {
    return changed(copy -> copy.hasRules = false);
  }

  @Override
  public World build(Effort effort) {
    return buildNode(effort).world();
  }

  /** Like {@link #build}, with the node's objects. */
  public Built buildNode(Effort effort) {
    int usualBudget = allowed.stream().mapToInt(Allowed::times).sum();
    Model model = new Model(effort.budgetFor(usualBudget));
    ExploredNode node = newNode(model, effort.concurrency());
    exposure.ifPresent(given -> node.exposure = pod -> given);
    if (hasVolumeDriver) {
      node.staged = new StagedVolumes(node);
    }
    bounds.forEach(bound -> bound.narrow(node));

    List<String> listed = new ArrayList<>(List.of(podsBound()));
    for (Allowed group : allowed) {
      int times =
          Math.min(effort.limitFor(group.times(), usualBudget), effort.budgetFor(usualBudget));
      Allowance limit = model.allowance(times);
      group.add().accept(node, limit);
      String kinds = group.bound();
      listed.add(
          times == 0
              ? "no disturbance"
              : kinds.isEmpty()
                  ? "a budget of " + times + ", and no disturbance of the node"
                  : "up to " + times + " of: " + kinds);
    }
    if (allowed.size() > 1 && effort.budgetFor(usualBudget) != usualBudget) {
      listed.add("up to " + effort.budgetFor(usualBudget) + " disturbances in all");
    }
    substitutes.forEach(substitute -> substitute.install(node));
    int replaced = node.seams.size();
    extensions.forEach(extension -> extension.accept(node));
    if (node.seams.size() > replaced) {
      throw new IllegalArgumentException(
          "an extension replaces shipped code: make it a bound, so that results list it");
    }
    node.assemble();
    if (hasRules) {
      NodeRules.addTo(node);
    }
    if (effort.affords(usualBudget)) {
      goals.forEach(goal -> goal.accept(node));
    } else if (!goals.isEmpty()) {
      listed.add(Effort.GOALS_WAIVED);
    }
    if (fromRunningPods) {
      model.startSettled();
    }
    bounds.stream()
        .sorted(
            Comparator.comparing(
                bound ->
                    bound instanceof Grain grain
                        ? List.of(Grain.values()).indexOf(grain)
                        : Integer.MAX_VALUE))
        .forEach(bound -> listed.add(bound.phrase()));
    return new Built(
        new World(model, setting, listed.stream().distinct().toList(), new NodeNarrator(node)),
        node);
  }

  private ExploredNode newNode(Model model, Concurrency concurrency) {
    InMemoryApiServer api = new InMemoryApiServer(InMemoryApiServer.Contents.EMPTY);
    List<Pod> pods = new ArrayList<>();
    for (PodManifest manifest : apiPods) {
      Pod pod =
          api.create(
              Pod.of(new PodUid(""), manifest, PodSource.API)
                  .atGeneration(countsGenerations ? 1 : 0, manifest));
      if (exposure.filter(Exposure::isGated).isPresent()) {
        api.patchCondition(pod.name(), pod.uid(), Scheduling.GATED);
      }
      pods.add(pod);
    }
    Map<PodName, Pod> files = new TreeMap<>();
    for (PodManifest manifest : staticPods) {
      Pod pod = InMemoryManifests.podOf(manifest);
      files.putIfAbsent(pod.name(), pod);
      pods.add(pod);
    }
    InMemoryApiServer.Contents atStart = api.snapshot();
    if (allowed.stream().anyMatch(group -> group.kinds().contains(Disturbance.NAMESAKE))) {
      // Rules and disturbances need the UID that the first pod's successor will get.
      Pod first = pods.get(0);
      api.deletePod(first.name(), first.uid(), Duration.ZERO);
      pods.add(api.createPod(first.manifest()));
    }
    Map<PodManifest, PodUid> reserved = new HashMap<>();
    for (PodManifest manifest : laterPods) {
      PodUid uid = new PodUid(manifest.name().name() + "-new-" + (reserved.size() + 1));
      reserved.put(manifest, uid);
      pods.add(Pod.of(uid, manifest, PodSource.API));
    }
    return new ExploredNode(
        model,
        concurrency,
        atStart,
        Map.copyOf(reserved),
        PersistentMap.copyOf(files),
        pods,
        capacity);
  }

  private String podsBound() {
    long count =
        Lists.concat(apiPods, staticPods).stream().map(PodManifest::name).distinct().count();
    return (count == 1 ? "one pod" : count + " pods")
        + (fromRunningPods ? ", already running" : ", from creation");
  }

  private NodeScenario changed(Consumer<NodeScenario> change) {
    NodeScenario copy = new NodeScenario(setting);
    copy.apiPods = apiPods;
    copy.staticPods = staticPods;
    copy.allowed = allowed;
    copy.bounds = bounds;
    copy.substitutes = substitutes;
    copy.goals = goals;
    copy.extensions = extensions;

    copy.laterPods = laterPods;
    copy.hasRules = hasRules;
    copy.countsGenerations = countsGenerations;
    copy.exposure = exposure;
    copy.hasVolumeDriver = hasVolumeDriver;
    copy.capacity = capacity;
    copy.fromRunningPods = fromRunningPods;
    change.accept(copy);
    return copy;
  }
}
