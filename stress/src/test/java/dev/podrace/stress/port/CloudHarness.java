package dev.podrace.stress.port;

import static dev.podrace.model.port.PortException.Kind.CONFLICT;
import static dev.podrace.model.port.PortException.Kind.NOT_FOUND;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;
import static dev.podrace.stress.port.Refusals.acceptance;
import static dev.podrace.stress.port.Refusals.require;

import dev.podrace.model.controlplane.balancer.Cloud;
import dev.podrace.model.controlplane.balancer.InMemoryCloud;
import dev.podrace.model.controlplane.balancer.LoadBalancer;
import dev.podrace.stress.lincheck.Calls;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

final class CloudHarness {
  private static final LoadBalancer A = new LoadBalancer("a", List.of("1"));
  private static final LoadBalancer WIDER = new LoadBalancer("a", List.of("1", "2"));
  private static final LoadBalancer B = new LoadBalancer("b", List.of("1"));

  static final PortHarness<Cloud> HARNESS =
      PortHarness.<Cloud, InMemoryCloud, List<LoadBalancer>>of(
          "InMemoryCloud",
          Cloud.class,
          InMemoryCloud::new,
          InMemoryCloud::list,
          List.of(),
          Specification::new,
          new Calls<Cloud>()
              .ask("create a", cloud -> acceptance(() -> cloud.create(A)))
              .ask("create b", cloud -> acceptance(() -> cloud.create(B)))
              .ask("update a", cloud -> acceptance(() -> cloud.update(WIDER)))
              .tell("delete a", cloud -> cloud.delete("a"))
              .ask("list", Cloud::list),
          PortHarness.each(
              List.of(
                  FRESH.race("create a", "create a"),
                  FRESH.race("create a", "create b"),
                  given("create a").race("update a", "delete a"),
                  given("create a").race("update a", "list")),
              "list"));

  private CloudHarness() {}

  private static final class Specification implements Cloud {
    private final Map<String, LoadBalancer> balancers = new TreeMap<>();

    @Override
    public List<LoadBalancer> list() {
      return List.copyOf(balancers.values());
    }

    @Override
    public void create(LoadBalancer balancer) {
      require(balancers.putIfAbsent(balancer.service(), balancer) == null, CONFLICT);
    }

    @Override
    public void update(LoadBalancer balancer) {
      require(balancers.replace(balancer.service(), balancer) != null, NOT_FOUND);
    }

    @Override
    public void delete(String service) {
      balancers.remove(service);
    }
  }
}
