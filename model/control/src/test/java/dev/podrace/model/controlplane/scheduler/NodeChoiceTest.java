package dev.podrace.model.controlplane.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.scheduler.LabelSelector.Operator;
import dev.podrace.model.controlplane.scheduler.LabelSelector.Requirement;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeChoiceTest {
  private static final Node A1 = Node.of("a1").withLabel("zone", "a");
  private static final Node A2 = Node.of("a2").withLabel("zone", "a");
  private static final Node B1 = Node.of("b1").withLabel("zone", "b");
  private static final Node NO_ZONE = Node.of("none");
  private static final AntiAffinityTerm NO_DB =
      new AntiAffinityTerm(LabelSelector.of("app", "db"), List.of(), "zone");

  @Test
  void aPodsOwnTermKeepsItOutOfTheDomain() {
    assertThat(choose(pod("web").avoiding(NO_DB), pod("db"), A1, A2, B1)).isEqualTo(fits(B1));
  }

  @Test
  void aResidentsTermKeepsAPodOutOfTheDomain() {
    assertThat(choose(pod("db"), pod("web").avoiding(NO_DB), A1, A2, B1)).isEqualTo(fits(B1));
  }

  @Test
  void aNodeWithoutTheKeyIsInNoDomain() {
    assertThat(choose(pod("web").avoiding(NO_DB), pod("db"), NO_ZONE)).isEqualTo(fits(NO_ZONE));
  }

  @Test
  void aTermLooksInItsOwnersNamespaceUnlessItNamesOthers() {
    PodInfo foreign = pod("other", "db");
    AntiAffinityTerm abroad = new AntiAffinityTerm(NO_DB.selector(), List.of("other"), "zone");

    assertThat(choose(pod("web").avoiding(NO_DB), foreign, A1)).isEqualTo(fits(A1));
    assertThat(choose(pod("web").avoiding(abroad), pod("db"), A1)).isEqualTo(fits(A1));
    assertThat(choose(pod("web").avoiding(abroad), foreign, A1))
        .isEqualTo(new Placement.Unschedulable("0/1 nodes are available"));
  }

  @Test
  void unreadyAndCordonedNodesTakeNoPodButTheirPodsStillRepel() {
    assertThat(
            choose(pod("web").avoiding(NO_DB), pod("db"), A1.cordoned(), A2, B1.withReady(false)))
        .isEqualTo(new Placement.Unschedulable("0/3 nodes are available"));
  }

  @Test
  void theEmptiestNodeWins() {
    assertThat(choose(pod("web"), pod("db"), A1, B1, A2)).isEqualTo(fits(A2));
  }

  @ParameterizedTest
  @CsvSource({
    "IN, true, false, false",
    "NOT_IN, false, true, true",
    "EXISTS, true, true, false",
    "DOES_NOT_EXIST, false, false, true"
  })
  void operators(Operator operator, boolean same, boolean other, boolean absent) {
    List<String> values = operator.name().endsWith("IN") ? List.of("db") : List.of();
    LabelSelector selector = new LabelSelector(List.of(new Requirement("app", operator, values)));

    assertThat(selector.matches(Map.of("app", "db"))).isEqualTo(same);
    assertThat(selector.matches(Map.of("app", "web"))).isEqualTo(other);
    assertThat(selector.matches(Map.of())).isEqualTo(absent);
  }

  @Test
  void invalidTermsAreRefused() {
    assertThatThrownBy(() -> new Requirement("app", Operator.IN, List.of()))
        .hasMessage("IN on 'app' needs values");
    assertThatThrownBy(() -> new AntiAffinityTerm(NO_DB.selector(), List.of(), " "))
        .hasMessageContaining("topology key");
  }

  @Property(seed = "1", tries = 200, edgeCases = EdgeCasesMode.NONE)
  void repulsionIsMutual(@ForAll("pods") PodInfo one, @ForAll("pods") PodInfo other) {
    assertThat(choose(one, other, A1)).isEqualTo(choose(other, one, A1));
  }

  @Property(seed = "2", tries = 200, edgeCases = EdgeCasesMode.NONE)
  void anEntryWithoutANodeChangesNothing(
      @ForAll("pods") PodInfo pod, @ForAll("pods") PodInfo resident, @ForAll("pods") PodInfo left) {
    SchedulerCache cache = cacheOf(resident, A1, B1);
    Placement.Choice before = NodeChoice.choose(pod, cache.snapshot());
    cache.putPod("a0", left);

    assertThat(NodeChoice.choose(pod, cache.snapshot())).isEqualTo(before);
  }

  @Provide
  Arbitrary<PodInfo> pods() {
    Arbitrary<String> apps = Arbitraries.of("db", "web");
    Arbitrary<String> namespaces = Arbitraries.of("default", "other");
    Arbitrary<AntiAffinityTerm> terms =
        Combinators.combine(
                apps.map(app -> LabelSelector.of("app", app)),
                namespaces.list().ofMaxSize(2),
                Arbitraries.of("zone", "rack", Node.HOSTNAME))
            .as(AntiAffinityTerm::new);
    return Combinators.combine(namespaces, apps, terms.list().ofMaxSize(2))
        .as(
            (namespace, app, avoided) -> {
              PodInfo pod = pod(namespace, app);
              return new PodInfo(pod.uid(), pod.name(), pod.labels(), avoided, pod.node());
            });
  }

  /** The resident is on the first node. */
  private static Placement.Choice choose(PodInfo pod, PodInfo resident, Node... nodes) {
    return NodeChoice.choose(pod, cacheOf(resident, nodes).snapshot());
  }

  private static SchedulerCache cacheOf(PodInfo resident, Node... nodes) {
    SchedulerCache cache = SchedulerCache.create(Concurrency.LOCK_FREE, Map.of());
    Stream.of(nodes).forEach(cache::putNode);
    cache.putPod(nodes[0].name(), resident);
    return cache;
  }

  private static Placement.Choice fits(Node node) {
    return new Placement.Fits(node.name());
  }

  private static PodInfo pod(String app) {
    return pod("default", app);
  }

  private static PodInfo pod(String namespace, String app) {
    return PodInfo.of(new PodUid(app), new PodName(namespace, app)).withLabel("app", app);
  }
}
