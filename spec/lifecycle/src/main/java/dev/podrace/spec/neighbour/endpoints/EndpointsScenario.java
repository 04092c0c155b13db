package dev.podrace.spec.neighbour.endpoints;

import static dev.podrace.spec.fault.Disturbance.CRASH;
import static dev.podrace.spec.fault.Disturbance.POD_CREATION;

import dev.podrace.explorer.Register;
import dev.podrace.explorer.Shared;
import dev.podrace.model.controlplane.endpoints.Endpoint;
import dev.podrace.model.controlplane.endpoints.EndpointsApi;
import dev.podrace.model.controlplane.endpoints.EndpointsController;
import dev.podrace.model.controlplane.endpoints.Service;
import dev.podrace.model.controlplane.endpoints.SyncEndpoints;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.ExplorerDriver;
import dev.podrace.spec.world.Grain;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A service's pod ends under the shipped kubelet, and another pod gets its address.
 *
 * @param substitute changes the controller's parts
 */
record EndpointsScenario(UnaryOperator<EndpointsController> substitute) implements Scenario {
  static final Service SERVICE = new Service("db", Map.of("app", "db"), true);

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
        .bound("the controller lists the pods again and again, and may write at any later time")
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
    Shared<Register<List<Endpoint>>, List<Endpoint>> endpoints =
        node.model.register("endpoints", List.of());
    EndpointsApi api =
        new EndpointsApi() {
          @Override
          public List<Pod> listPods() {
            return node.api.proxy().listPods();
          }

          @Override
          public void putEndpoints(String service, List<Endpoint> all) {
            endpoints.proxy().set(all);
          }
        };
    ExplorerDriver<EndpointsController> driver = new ExplorerDriver<>(node.model, CONTROLLER);
    driver.hand(substitute.apply(EndpointsController.of(api, SERVICE)));
    node.inLane(CONTROLLER, driver.add(CONTROLLER, new SyncEndpoints()).periodic());
    node.narrate(
        endpoints.name(),
        step -> "writes the service's endpoints: " + words(step.after().get(endpoints)));
    node.describe(state -> "endpoints: " + words(state.get(endpoints)));
    EndpointsRules.require(node, SERVICE, endpoints, CONTROLLER);
  }

  private static String words(List<Endpoint> endpoints) {
    return endpoints.isEmpty()
        ? "none"
        : endpoints.stream()
            .map(each -> each.pod() + " at " + each.ip())
            .collect(Collectors.joining(", "));
  }
}
