package dev.podrace.model.controlplane.balancer;

import static dev.podrace.model.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.Calls;
import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.Flaky;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.Service;
import dev.podrace.model.controlplane.TurnTaking;
import dev.podrace.model.controlplane.Views;
import dev.podrace.model.port.PortException.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceControllerTest {
  private final View<Service> services = Views.of(Service.KIND, List.of(service("web")));
  private final View<Node> nodes = Views.of(Node.KIND, List.of(Node.of("n1")));
  private final View<LoadBalancer> cloud = Views.of(LoadBalancer.KIND, List.of());
  private final TurnTaking<ServiceController> driver = new TurnTaking<>(ServiceController.AT_START);

  @Test
  void onlyReadyUncordonedUnexcludedNodesTakeTraffic() {
    List<Node> nodes =
        List.of(
            Node.of("fit"),
            Node.of("unready").withReady(false),
            Node.of("cordoned").cordoned(),
            Node.of("excluded").withLabel(NodeFilter.EXCLUDED, ""));

    assertThat(NodeFilter.balancerFor("web", nodes).backends()).containsExactly("fit");
  }

  @Test
  void aLoadBalancerFollowsItsNodesAndGoesWithItsService() {
    ServiceController controller = start(cloud);
    nodes.put(Node.of("n2"));
    Views.delete(nodes, "n1");
    driver.settle(controller);
    assertThat(cloud.list()).containsExactly(new LoadBalancer("web", List.of("n2")));

    Views.delete(services, "web");
    driver.settle(controller);
    assertThat(cloud.list()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailedCreationIsRetried(boolean takesEffect) {
    driver.tick(start(Flaky.once(cloud, "create", takesEffect)));

    assertThat(cloud.list()).containsExactly(new LoadBalancer("web", List.of("n1")));
  }

  @Property(seed = "5", tries = 100)
  void theOrderOfTheNodesDoesNotMatter(@ForAll("nodes") List<Node> nodes, @ForAll Random random) {
    List<Node> shuffled = new ArrayList<>(nodes);
    Collections.shuffle(shuffled, random);

    assertThat(NodeFilter.balancerFor("web", shuffled))
        .isEqualTo(NodeFilter.balancerFor("web", nodes));
  }

  @Test
  void aNewServiceGetsALoadBalancerAndOnlyWhatDiffersIsUpdated() {
    Calls calls = new Calls();
    ServiceController controller = start(Views.watched(calls, "cloud", cloud));

    services.create(service("db"));
    nodes.put(Node.of("unready").withReady(false));
    driver.settle(controller);

    assertThat(cloud.list()).extracting(LoadBalancer::service).containsExactly("db", "web");
    assertThat(nodes.list()).extracting(Node::name).containsExactly("n1", "unready");
    assertThat(calls.to("cloud.update")).isEmpty();
  }

  @Test
  void aNodeThatGoesDuringACreationDoesNotStayABackend() {
    Calls calls = new Calls();
    ServiceController controller = start(Views.watched(calls, "cloud", cloud));
    calls.beforeNext(
        "cloud.create",
        () -> {
          Views.delete(nodes, "n1");
          driver.settle(controller);
        });

    services.create(service("db"));
    driver.settle(controller);

    assertThat(cloud.list())
        .containsExactly(new LoadBalancer("db", List.of()), new LoadBalancer("web", List.of()));
  }

  @Test
  void theCloudHasOneLoadBalancerForAService() {
    LoadBalancer web = new LoadBalancer("web", List.of());

    assertFails(Kind.NOT_FOUND, () -> cloud.update(web));
    assertFails(Kind.CONFLICT, () -> Views.of(LoadBalancer.KIND, List.of(web)).create(web));
  }

  @Provide
  Arbitrary<List<Node>> nodes() {
    Arbitrary<Boolean> either = Arbitraries.of(false, true);
    return Combinators.combine(Arbitraries.of("a", "b", "c", "d"), either, either)
        .as((name, ready, cordoned) -> new Node(name, Map.of(), ready, cordoned))
        .list()
        .uniqueElements(Node::name);
  }

  private static Service service(String name) {
    return new Service(name, Map.of(), false);
  }

  private ServiceController start(View<LoadBalancer> port) {
    ServiceController controller =
        new ServiceController(services, nodes, port, NodeFilter::balancerFor, driver);
    ServiceController.listenToServices(services, driver);
    ServiceController.listenToNodes(nodes, driver);
    driver.settle(controller);
    return controller;
  }
}
