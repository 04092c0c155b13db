package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Model;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.Service;
import dev.podrace.model.controlplane.balancer.LoadBalancer;
import dev.podrace.model.controlplane.balancer.ServiceController;
import dev.podrace.model.controlplane.balancer.SyncServices;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A service comes and goes while its nodes change.
 *
 * @param blueprint what the create path draws a load balancer with
 * @param wakeups wraps the wake-ups that the passes give
 */
public record BalancerScenario(
    ServiceController.Blueprint blueprint, UnaryOperator<Wakeups<ServiceController>> wakeups)
    implements Scenario {
  private static final int BUDGET = 4;
  private static final Service WEB = new Service("web", Map.of(), false);
  private static final Node FIRST = Node.of("node-1");
  private static final Node SECOND = Node.of("node-2");

  @Override
  public World build(Effort effort) {
    Rig<ServiceController> rig = new Rig<>("service controller", effort, BUDGET);
    Model model = rig.model;
    var services =
        rig.view("services", Service.KIND, List.of(), ServiceController::listenToServices);
    var nodes =
        rig.view(
            "nodes",
            Node.KIND,
            List.of(FIRST, SECOND.withReady(false)),
            ServiceController::listenToNodes);
    var cloud = rig.view("load balancers", LoadBalancer.KIND, List.of(), (view, nobody) -> {});
    rig.cast(
        ServiceController.AT_START,
        new ServiceController(
            services.proxy(), nodes.proxy(), cloud.proxy(), blueprint, wakeups.apply(rig.wakeups)),
        pass -> pass instanceof SyncServices ? "create path" : "node update path",
        List.of());
    model.startSettled();

    rig.once("user", "the service is created", () -> services.proxy().create(WEB));
    rig.once("user", "the service is deleted", () -> delete(services.proxy(), WEB.name()));
    rig.once("user", "node-1 is cordoned", () -> nodes.proxy().put(FIRST.cordoned()));
    rig.once("user", "node-2 turns ready", () -> nodes.proxy().put(SECOND));
    rig.once("user", "node-2 is deleted", () -> delete(nodes.proxy(), SECOND.name()));

    rig.story.atParty(cloud, "cloud");
    rig.story.words(Service.class, Service::name);
    rig.story.words(Node.class, BalancerScenario::brief);
    rig.story.words(
        LoadBalancer.class,
        each -> each.service() + " (backends: " + rig.story.told(each.backends()) + ")");
    BalancerRules.require(model, services, nodes, cloud);
    if (rig.expectsGoals()) {
      model.mustSee(
          "a node changes between the listing and the creation of a load balancer",
          cloud.calls("create"),
          (event, before) ->
              before.get(nodes).list().contains(FIRST.cordoned())
                  && event.call().argument(0, LoadBalancer.class).backends().contains("node-1"));
      model.mustSee(
          "backends are updated", cloud.calls("update"), (event, before) -> !event.failed());
      model.mustSee(
          "a load balancer is deleted", cloud.calls("delete"), (event, before) -> !event.failed());
    }
    return rig.world(
        "Of two nodes, node-1 is ready and node-2 is not. There is no service yet.",
        () -> {},
        List.of("one service and two nodes", "the controller lists both live"));
  }

  private static void delete(View<?> view, String name) {
    view.delete(Target.of(Name.of(name)), Deletion.NOW);
  }

  private static String brief(Node node) {
    return node.name()
        + (node.ready() ? " (ready" : " (not ready")
        + (node.unschedulable() ? ", cordoned)" : ")");
  }
}
