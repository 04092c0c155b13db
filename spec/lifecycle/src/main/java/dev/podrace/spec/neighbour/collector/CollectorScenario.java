package dev.podrace.spec.neighbour.collector;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.Shared;
import dev.podrace.model.controlplane.collector.ApiObject;
import dev.podrace.model.controlplane.collector.Collector;
import dev.podrace.model.controlplane.collector.InMemoryObjects;
import dev.podrace.model.controlplane.collector.ObjectApi;
import dev.podrace.model.controlplane.collector.OrphanDependents;
import dev.podrace.spec.neighbour.Rig;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Two owners are deleted, one with orphaning and one without, while their pods come and go.
 *
 * @param substitute wraps the collector's port
 */
record CollectorScenario(UnaryOperator<ObjectApi> substitute) implements Scenario {
  private static final int BUDGET = 4;
  private static final ApiObject JOB_POD = ApiObject.of("pod-c", "job");
  private static final List<ApiObject> OBJECTS =
      List.of(
          ApiObject.of("job"),
          ApiObject.of("pod-a", "replicaset"),
          ApiObject.of("pod-b", "replicaset", "job"),
          JOB_POD,
          ApiObject.of("replicaset"));

  @Override
  public World build(Effort effort) {
    Rig<Collector> rig = new Rig<>("collector", effort, BUDGET);
    Model model = rig.model();
    Shared<ObjectApi, List<ApiObject>> api =
        model.share(
            "API",
            ObjectApi.class,
            OBJECTS,
            objects -> {
              InMemoryObjects server = new InMemoryObjects(objects);
              Collector.listen(server, rig.wakeups());
              return server;
            },
            InMemoryObjects::list);
    rig.cast(
        Collector.WIRING,
        new Collector(substitute.apply(api.proxy()), rig.wakeups()),
        pass -> pass instanceof OrphanDependents ? "orphaner" : "collector",
        List.of());
    model.startSettled();

    ObjectApi user = api.proxy();
    rig.once(
        "user", "replicaset is deleted with orphaning", () -> user.deleteOrphaning("replicaset"));
    rig.once("user", "job is deleted", () -> user.delete("job"));
    rig.once("user", "pod-a is deleted", () -> user.delete("pod-a"));
    rig.once("user", "pod-a adopts pod-c", () -> user.addOwner("pod-c", "pod-a"));
    rig.callsFail(
        api.calls("list"), api.calls("removeOwner", "removeOrphanFinalizer", "deleteUnchanged"));
    rig.restarts(() -> {});

    CollectorRules.require(model, api);
    if (rig.expectsGoals()) {
      requireGoals(model, api);
    }
    return new World(
        model,
        "A replica set owns pod-a, a job owns pod-c, and both own pod-b.",
        rig.bounds(
            List.of(
                "two owners and three pods",
                "the collector lists objects live",
                "an owner gains no dependent while it waits on the orphan finalizer")),
        new CollectorStory(rig, api));
  }

  private static void requireGoals(Model model, Shared<ObjectApi, List<ApiObject>> api) {
    model.mustReach(
        "the replica set's pods outlive both owners, and the job's own pod is collected",
        state -> state.get(api).equals(List.of(ApiObject.of("pod-a"), ApiObject.of("pod-b"))));
    model.mustSee(
        "a patch of an existing dependent fails",
        api.calls("removeOwner"),
        (event, before) -> event.failed() && before.get(api).containsAll(OBJECTS.subList(0, 4)));
    model.mustSee(
        "a dependent is adopted just before it would be collected",
        api.calls("deleteUnchanged"),
        (event, before) ->
            event.call().arguments().contains(JOB_POD)
                && before.get(api).contains(ApiObject.of("pod-c", "job", "pod-a")));
  }
}
