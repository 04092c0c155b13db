package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.Stamp;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.collector.Collector;
import dev.podrace.model.controlplane.collector.OrphanDependents;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Two owners are deleted, one with orphaning and one without, while their pods come and go. An
 * object's UID is its name.
 *
 * @param substitute wraps the collector's view
 */
public record CollectorScenario(UnaryOperator<View<Metadata>> substitute) implements Scenario {
  private static final int BUDGET = 4;
  private static final List<Metadata> OBJECTS =
      List.of(
          object("job"),
          object("pod-a", "replicaset"),
          object("pod-b", "replicaset", "job"),
          object("pod-c", "job"),
          object("replicaset"));

  @Override
  public World build(Effort effort) {
    Rig<Collector> rig = new Rig<>("collector", effort, BUDGET);
    Shared<View<Metadata>, Table<Metadata>> api =
        rig.view("objects", Collector.KIND, OBJECTS, Collector::listen);
    rig.cast(
        Collector.AT_START,
        new Collector(substitute.apply(api.proxy()), rig.wakeups),
        pass -> pass instanceof OrphanDependents ? "orphaner" : "collector",
        List.of());
    rig.model.startSettled();

    View<Metadata> user = api.proxy();
    rig.once(
        "user",
        "replicaset is deleted with orphaning",
        () -> user.delete(named("replicaset"), Deletion.ORPHANING));
    rig.once("user", "job is deleted", () -> user.delete(named("job"), Deletion.NOW));
    rig.once("user", "pod-a is deleted", () -> user.delete(named("pod-a"), Deletion.NOW));
    rig.once("user", "pod-a adopts pod-c", () -> user.patch(named("pod-c"), new AddOwner("pod-a")));

    rig.story.words(Metadata.class, CollectorScenario::brief);
    rig.story.words(AddOwner.class, AddOwner::owner);
    rig.story.words(Collector.DropOwner.class, Collector.DropOwner::owner);
    rig.story.say(Rig.patches(api, AddOwner.class), "makes %2$s an owner of %1$s");
    rig.story.say(Rig.patches(api, Collector.DropOwner.class), "patches %s to drop its owner %s");
    rig.story.say(
        Rig.patches(api, Collector.DropFinalizer.class),
        "removes the orphan finalizer from %s, to let it go");
    CollectorRules.require(rig.model, api);
    if (rig.expectsGoals()) {
      requireGoals(rig.model, api);
    }
    return rig.world(
        "A replica set owns pod-a, a job owns pod-c, and both own pod-b.",
        () -> {},
        List.of(
            "two owners and three pods",
            "the collector lists objects live",
            "an owner gains no dependent while it waits on the orphan finalizer"));
  }

  private record AddOwner(String owner) implements Patch<Metadata> {
    @Override
    public Metadata applyTo(Metadata object) {
      return object.withOwners(Lists.plus(object.owners(), owner));
    }
  }

  private static void requireGoals(Model model, Shared<View<Metadata>, Table<Metadata>> api) {
    Function<State, List<String>> shown =
        state -> state.get(api).list().stream().map(CollectorScenario::brief).toList();
    List<String> untouched = OBJECTS.stream().limit(4).map(CollectorScenario::brief).toList();
    model.mustReach(
        "the replica set's pods outlive both owners, and the job's own pod is collected",
        state -> shown.apply(state).equals(List.of("pod-a", "pod-b")));
    model.mustSee(
        "a patch of an existing dependent fails",
        Rig.patches(api, Collector.DropOwner.class),
        (event, before) -> event.failed() && shown.apply(before).containsAll(untouched));
    model.mustSee(
        "a dependent is adopted just before it would be collected",
        api.calls("delete"),
        (event, before) ->
            event.call().arguments().contains(new Target(Name.of("pod-c"), Optional.of("pod-c"), 1))
                && shown.apply(before).contains("pod-c (of job and pod-a)"));
  }

  private static Metadata object(String name, String... owners) {
    return Metadata.of(Name.of(name)).withOwners(List.of(owners)).withStamp(Stamp.of(name, 0));
  }

  private static Target named(String name) {
    return object(name).target();
  }

  private static String brief(Metadata object) {
    return object.uid()
        + (object.owners().isEmpty() ? "" : " (of " + String.join(" and ", object.owners()) + ")")
        + (object.isDeleting() ? " (deleted, held by the finalizer)" : "");
  }
}
