package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Register;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.Service;
import dev.podrace.model.controlplane.endpoints.Endpoint;
import dev.podrace.model.controlplane.endpoints.Endpoints;
import dev.podrace.model.controlplane.endpoints.EndpointsController;
import dev.podrace.model.controlplane.endpoints.SyncEndpoints;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.ExplorerDriver;
import java.util.List;
import java.util.Optional;

/**
 * A service in front of a node's pods: the shipped endpoints controller, and a proxy that follows
 * what it writes. Either may lag.
 */
public final class Routes {
  private static final String CONTROLLER = "endpoints controller";
  private static final String PROXY = "kube-proxy";

  private final ExploredNode node;
  private final Service service;
  private final Shared<View<Endpoints>, Table<Endpoints>> endpoints;
  private final Shared<Register<Boolean>, Boolean> open;

  /** Adds the two actors to the node's model. */
  public Routes(ExploredNode node, Service service) {
    this.node = node;
    this.service = service;
    this.endpoints =
        Rig.share(
            node.model,
            "endpoints",
            Endpoints.KIND,
            List.of(new Endpoints(service.name(), List.of())),
            unwatched -> {});
    this.open = node.model.register("routes", false);
    ExplorerDriver<EndpointsController> driver =
        new ExplorerDriver<>(node.model, CONTROLLER, (self, pass) -> self.add(CONTROLLER, pass));
    driver.hand(
        new EndpointsController(node.api.proxy(), endpoints.proxy(), service, Endpoint::of));
    node.inLane(
        Cast.CONTROL_PLANE, driver.actorOf(new SyncEndpoints()).orElseThrow().periodic().atomic());
    node.actor(
            Cast.CONTROL_PLANE, PROXY, () -> open.proxy().set(anyReady(endpoints.proxy().list())))
        .periodic()
        .atomic();
  }

  /** Says whether the service's requests go to a pod. */
  public boolean areOpen(State state) {
    return state.get(open);
  }

  /** Says, to an actor, whether the endpoints and the proxy both agree with the pods in the API. */
  public boolean haveCaughtUp() {
    boolean due =
        node.api.proxy().listPods().stream()
            .flatMap(pod -> Endpoint.of(service, pod).stream())
            .anyMatch(Endpoint::ready);
    return anyReady(endpoints.proxy().list()) == due && open.proxy().get() == due;
  }

  /** Tells a step of the controller or the proxy that changes where requests go. */
  public Optional<String> tell(Step step) {
    if (step.writes() && endpoints.calls("put").test(step.event().call())) {
      return Optional.of(CONTROLLER + ": lists the pod as ready in Service " + service.name())
          .filter(any -> anyReady(step.after().get(endpoints).list()));
    }
    return Optional.of(
            PROXY
                + (areOpen(step.after()) ? ": begins" : ": ceases")
                + " to send requests to the pod")
        .filter(any -> step.writes() && open.calls("set").test(step.event().call()));
  }

  private static boolean anyReady(List<Endpoints> all) {
    return all.stream().flatMap(each -> each.addresses().stream()).anyMatch(Endpoint::ready);
  }
}
