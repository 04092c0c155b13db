package dev.podrace.model.controlplane.balancer;

import static dev.podrace.model.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.Calls;
import dev.podrace.model.controlplane.Flaky;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.TurnTaking;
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
  private final InMemoryServices api =
      new InMemoryServices(new InMemoryServices.Contents(List.of("web"), List.of(Node.of("n1"))));
  private final InMemoryCloud cloud = new InMemoryCloud(List.of());
  private final TurnTaking<ServiceController> driver = new TurnTaking<>(ServiceController.WIRING);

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
    api.putNode(Node.of("n2"));
    api.deleteNode("n1");
    driver.settle(controller);
    assertThat(cloud.list()).containsExactly(new LoadBalancer("web", List.of("n2")));

    api.deleteService("web");
    driver.settle(controller);
    assertThat(cloud.list()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailedCreationIsRetried(boolean takesEffect) {
    driver.tick(start(Flaky.once(Cloud.class, cloud, "create", takesEffect)));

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
    ServiceController controller = start(calls.watch("cloud", Cloud.class, cloud));

    api.putService("db");
    api.putNode(Node.of("unready").withReady(false));
    driver.settle(controller);

    assertThat(cloud.list()).extracting(LoadBalancer::service).containsExactly("db", "web");
    assertThat(api.snapshot().nodes()).extracting(Node::name).containsExactly("n1", "unready");
    assertThat(calls.to("cloud.update")).isEmpty();
  }

  @Test
  void aNodeThatGoesDuringACreationDoesNotStayABackend() {
    Calls calls = new Calls();
    ServiceController controller = start(calls.watch("cloud", Cloud.class, cloud));
    calls.beforeNext(
        "cloud.create",
        () -> {
          api.deleteNode("n1");
          driver.settle(controller);
        });

    api.putService("db");
    driver.settle(controller);

    assertThat(cloud.list())
        .containsExactly(new LoadBalancer("db", List.of()), new LoadBalancer("web", List.of()));
  }

  @Test
  void theCloudHasOneLoadBalancerForAService() {
    LoadBalancer web = new LoadBalancer("web", List.of());

    assertFails(Kind.NOT_FOUND, () -> cloud.update(web));
    assertFails(Kind.CONFLICT, () -> new InMemoryCloud(List.of(web)).create(web));
  }

  @Provide
  Arbitrary<List<Node>> nodes() {
    Arbitrary<Boolean> either = Arbitraries.of(false, true);
    return Combinators.combine(Arbitraries.of("a", "b", "c", "d"), either, either)
        .as((name, ready, cordoned) -> new Node(name, Map.of(), ready, cordoned))
        .list()
        .uniqueElements(Node::name);
  }

  private ServiceController start(Cloud port) {
    ServiceController controller = ServiceController.of(api, port, driver);
    ServiceController.listen(api, driver);
    driver.settle(controller);
    return controller;
  }
}
