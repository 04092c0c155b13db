package dev.podrace.spec.neighbour.balancer;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.Shared;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.balancer.Cloud;
import dev.podrace.model.controlplane.balancer.InMemoryCloud;
import dev.podrace.model.controlplane.balancer.InMemoryServices;
import dev.podrace.model.controlplane.balancer.LoadBalancer;
import dev.podrace.model.controlplane.balancer.ServiceApi;
import dev.podrace.model.controlplane.balancer.ServiceController;
import dev.podrace.model.controlplane.balancer.SyncServices;
import dev.podrace.spec.neighbour.Rig;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A service comes and goes while its nodes change.
 *
 * @param substitute changes the controller's parts
 */
record BalancerScenario(UnaryOperator<ServiceController> substitute) implements Scenario {
  private static final int BUDGET = 4;
  private static final String SERVICE = "web";
  private static final Node FIRST = Node.of("node-1");
  private static final Node SECOND = Node.of("node-2");

  @Override
  public World build(Effort effort) {
    Rig<ServiceController> rig = new Rig<>("service controller", effort, BUDGET);
    Model model = rig.model();
    Shared<ServiceApi, InMemoryServices.Contents> api =
        model.share(
            "API",
            ServiceApi.class,
            new InMemoryServices.Contents(List.of(), List.of(FIRST, SECOND.withReady(false))),
            contents -> {
              InMemoryServices server = new InMemoryServices(contents);
              ServiceController.listen(server, rig.wakeups());
              return server;
            },
            InMemoryServices::snapshot);
    Shared<Cloud, List<LoadBalancer>> cloud =
        model.share("cloud", Cloud.class, List.of(), InMemoryCloud::new, InMemoryCloud::list);
    rig.cast(
        ServiceController.WIRING,
        substitute.apply(ServiceController.of(api.proxy(), cloud.proxy(), rig.wakeups())),
        pass -> pass instanceof SyncServices ? "create path" : "node update path",
        List.of());
    model.startSettled();

    ServiceApi user = api.proxy();
    rig.once("user", "the service is created", () -> user.putService(SERVICE));
    rig.once("user", "the service is deleted", () -> user.deleteService(SERVICE));
    rig.once("user", "node-1 is cordoned", () -> user.putNode(FIRST.cordoned()));
    rig.once("user", "node-2 turns ready", () -> user.putNode(SECOND));
    rig.once("user", "node-2 is deleted", () -> user.deleteNode(SECOND.name()));
    rig.callsFail(
        api.calls("listServices", "listNodes").or(cloud.calls("list")),
        cloud.calls("create", "update", "delete"));
    rig.restarts(() -> {});

    BalancerRules.require(model, api, cloud);
    if (rig.expectsGoals()) {
      model.mustSee(
          "a node changes between the listing and the creation of a load balancer",
          cloud.calls("create"),
          (event, before) ->
              before.get(api).nodes().contains(FIRST.cordoned())
                  && event.call().argument(0, LoadBalancer.class).backends().contains("node-1"));
      model.mustSee(
          "backends are updated", cloud.calls("update"), (event, before) -> !event.failed());
      model.mustSee(
          "a load balancer is deleted", cloud.calls("delete"), (event, before) -> !event.failed());
    }
    return new World(
        model,
        "Of two nodes, node-1 is ready and node-2 is not. There is no service yet.",
        rig.bounds(List.of("one service and two nodes", "the controller lists both live")),
        new BalancerStory(rig, api, cloud));
  }
}
