package dev.podrace.model.controlplane.collector;

import static dev.podrace.model.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.Calls;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.Flaky;
import dev.podrace.model.controlplane.TurnTaking;
import dev.podrace.model.port.PortException.Kind;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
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

class CollectorTest {
  private final InMemoryObjects api =
      new InMemoryObjects(
          List.of(
              ApiObject.of("deployment"),
              ApiObject.of("replicaset", "deployment"),
              ApiObject.of("pod", "replicaset")));

  @Test
  void deletionCascades() {
    api.delete("deployment");
    collect(api);

    assertThat(api.list()).isEmpty();
  }

  @Test
  void aDependentWithALivingOwnerLosesOnlyTheDeadReference() {
    api.create(ApiObject.of("shared", "gone", "pod"));
    collect(api);

    assertThat(api.list()).contains(ApiObject.of("shared", "pod"));
  }

  @ParameterizedTest
  @CsvSource({
    "list, false",
    "removeOwner, false",
    "removeOwner, true",
    "removeOrphanFinalizer, false"
  })
  void orphansSurviveAFailedCall(String method, boolean takesEffect) {
    api.deleteOrphaning("deployment");
    collect(Flaky.once(ObjectApi.class, api, method, takesEffect));

    assertThat(api.list())
        .containsExactly(ApiObject.of("pod", "replicaset"), ApiObject.of("replicaset"));
  }

  @Test
  void theFinalizerHoldsAnOwnerAgainstASecondDeletion() {
    api.deleteOrphaning("deployment");
    api.delete("deployment");

    assertThat(api.list()).contains(new ApiObject("deployment", List.of(), true));
  }

  @Property(seed = "4", tries = 200, edgeCases = EdgeCasesMode.NONE)
  void itLeavesNoDeadReferenceAndTouchesNoRoot(@ForAll("graphs") List<ApiObject> objects) {
    InMemoryObjects server = new InMemoryObjects(objects);
    collect(server);

    List<String> left = server.list().stream().map(ApiObject::uid).toList();
    assertThat(server.list())
        .allMatch(each -> !each.orphaning() && left.containsAll(each.owners()));
    assertThat(server.list())
        .containsAll(Lists.without(objects, each -> each.orphaning() || !each.owners().isEmpty()));
  }

  @Test
  void aDependentThatIsAdoptedAfterTheListingIsSpared() {
    Calls calls = new Calls();
    ObjectApi port = calls.watch("api", ObjectApi.class, api);
    calls.beforeNext("api.deleteUnchanged", () -> api.addOwner("pod", "deployment"));
    api.delete("replicaset");

    collect(port);

    assertThat(api.list())
        .containsExactly(ApiObject.of("deployment"), ApiObject.of("pod", "deployment"));
  }

  @Test
  void everyRealChangeIsAnnounced() {
    AtomicInteger changes = new AtomicInteger();
    api.onChanged(changes::incrementAndGet);

    api.addOwner("pod", "replicaset");
    api.removeOwner("pod", "deployment");
    api.removeOrphanFinalizer("pod");
    assertFails(Kind.CONFLICT, () -> api.create(ApiObject.of("pod")));
    assertThat(changes).hasValue(0);

    api.addOwner("pod", "deployment");
    assertThat(changes).hasValue(1);
  }

  @Test
  void anObjectThatWaitsOnItsFinalizerIsNoGarbageAndReleasesItsOwnDependentsAlone() {
    api.deleteOrphaning("replicaset");
    api.delete("deployment");

    assertThat(Ownership.dangling(api.list())).isEmpty();
    assertThat(Ownership.releases(api.list()))
        .containsExactly(new Ownership.Release("replicaset", List.of("pod")));
  }

  @Provide
  Arbitrary<List<ApiObject>> graphs() {
    Arbitrary<String> uids = Arbitraries.of("a", "b", "c", "d", "e");
    return Combinators.combine(
            uids, uids.list().uniqueElements().ofMaxSize(2), Arbitraries.of(false, true))
        .as(ApiObject::new)
        .list()
        .uniqueElements(ApiObject::uid)
        .ofMaxSize(4);
  }

  private static void collect(ObjectApi port) {
    TurnTaking<Collector> driver = new TurnTaking<>(Collector.WIRING);
    Collector collector = new Collector(port, driver);
    Collector.listen(port, driver);
    driver.settle(collector);
    driver.tick(collector);
  }
}
