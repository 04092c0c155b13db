package dev.podrace.stress.port;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.balancer.InMemoryServices;
import dev.podrace.model.controlplane.balancer.ServiceApi;
import dev.podrace.stress.lincheck.Calls;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

final class ServicesHarness {
  private static final Node NODE = Node.of("1");
  private static final Node CORDONED = NODE.cordoned();

  static final PortHarness<ServiceApi> HARNESS =
      PortHarness.of(
          "InMemoryServices",
          ServiceApi.class,
          InMemoryServices::new,
          InMemoryServices::snapshot,
          new InMemoryServices.Contents(List.of(), List.of()),
          Specification::new,
          new Calls<ServiceApi>()
              .tell("put a", api -> api.putService("a"))
              .tell("put b", api -> api.putService("b"))
              .tell("delete a", api -> api.deleteService("a"))
              .tell("put node", api -> api.putNode(NODE))
              .tell("cordon node", api -> api.putNode(CORDONED))
              .tell("delete node", api -> api.deleteNode(NODE.name()))
              .ask("services", ServiceApi::listServices)
              .ask("nodes", ServiceApi::listNodes),
          PortHarness.each(
              List.of(
                  FRESH.race("put a", "put node"),
                  given("put a").race("delete a", "put b"),
                  given("put node").race("cordon node", "delete node"),
                  given("put node").race("cordon node", "nodes"),
                  given("put a").race("delete a", "services")),
              "services",
              "nodes"));

  private ServicesHarness() {}

  private static final class Specification implements ServiceApi {
    private final Set<String> services = new TreeSet<>();
    private final Map<String, Node> nodes = new TreeMap<>();

    @Override
    public List<String> listServices() {
      return List.copyOf(services);
    }

    @Override
    public List<Node> listNodes() {
      return List.copyOf(nodes.values());
    }

    @Override
    public void putService(String name) {
      services.add(name);
    }

    @Override
    public void deleteService(String name) {
      services.remove(name);
    }

    @Override
    public void putNode(Node node) {
      nodes.put(node.name(), node);
    }

    @Override
    public void deleteNode(String name) {
      nodes.remove(name);
    }

    @Override
    public void onServicesChanged(Runnable listener) {}

    @Override
    public void onNodesChanged(Runnable listener) {}
  }
}
