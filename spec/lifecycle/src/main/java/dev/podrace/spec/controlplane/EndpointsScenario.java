package dev.podrace.spec.controlplane;

import static dev.podrace.spec.fault.Disturbance.CRASH;
import static dev.podrace.spec.fault.Disturbance.POD_CREATION;

import dev.podrace.model.api.Table;
import dev.podrace.model.controlplane.Service;
import dev.podrace.model.controlplane.endpoints.Endpoint;
import dev.podrace.model.controlplane.endpoints.Endpoints;
import dev.podrace.model.controlplane.endpoints.EndpointsController;
import dev.podrace.model.controlplane.endpoints.SyncEndpoints;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.ExplorerDriver;
import dev.podrace.spec.world.Grain;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * A service's pod ends under the shipped kubelet, and another pod gets its address.
 *
 * @param endpointOf the controller's decision
 */
public record EndpointsScenario(BiFunction<Service, Pod, Optional<Endpoint>> endpointOf)
    implements Scenario {
  private static final Service SERVICE = new Service("db", Map.of("app", "db"), true);

  private static final String CONTROLLER = "endpoints controller";
  private static final PodSpec JOB =
      PodSpec.of(Container.of("app", "example/app")).withRestartPolicy(RestartPolicy.NEVER);

  @Override
  public World build(Effort effort) {
    return new NodeScenario(
            "The pod db runs, behind a service that publishes unready addresses too.")
        .coarse()
        .with(Grain.ATOMIC_SYNC_LOOP)
        .pod(PodManifest.of("db", JOB).withLabel("app", "db"))
        .laterPod(PodManifest.of("other", JOB))
        .fromRunningPods()
        .allow(1, CRASH)
        .allow(1, POD_CREATION)
        .extend(this::addController)
        .with(
            Bound.given(
                "the controller lists the pods again and again, and may write at any later time"))
        .goals(
            node ->
                node.model.mustReach(
                    "two pods show one IP",
                    state -> {
                      List<String> ips =
                          state.get(node.api).list().stream()
                              .flatMap(pod -> pod.status().podIp().stream())
                              .toList();
                      return Set.copyOf(ips).size() < ips.size();
                    }))
        .build(effort);
  }

  private void addController(ExploredNode node) {
    var endpoints =
        Rig.share(
            node.model,
            "endpoints",
            Endpoints.KIND,
            List.of(new Endpoints(SERVICE.name(), List.of())),
            unwatched -> {});
    ExplorerDriver<EndpointsController> driver =
        new ExplorerDriver<>(node.model, CONTROLLER, (self, pass) -> self.add(CONTROLLER, pass));
    driver.hand(new EndpointsController(node.api.proxy(), endpoints.proxy(), SERVICE, endpointOf));
    node.inLane(CONTROLLER, driver.actorOf(new SyncEndpoints()).orElseThrow().periodic());
    node.narrate(
        endpoints.name(),
        step -> "writes the service's endpoints: " + words(step.after().get(endpoints)));
    node.describe(state -> "endpoints: " + words(state.get(endpoints)));
    EndpointsRules.require(node, SERVICE, endpoints, CONTROLLER);
  }

  private static String words(Table<Endpoints> table) {
    return EndpointsRules.addressesIn(table)
        .map(each -> each.pod() + " at " + each.ip())
        .reduce((some, more) -> some + ", " + more)
        .orElse("none");
  }
}
