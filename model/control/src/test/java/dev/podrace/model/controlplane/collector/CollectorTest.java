package dev.podrace.model.controlplane.collector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.Calls;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Stamp;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.Flaky;
import dev.podrace.model.controlplane.TurnTaking;
import dev.podrace.model.controlplane.Views;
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
  private final View<Metadata> api =
      Views.of(
          Collector.KIND,
          List.of(
              object("deployment"),
              object("replicaset", "deployment"),
              object("pod", "replicaset")));

  @Test
  void deletionCascades() {
    api.delete(named("deployment"), Deletion.NOW);
    collect(api);

    assertThat(ownership()).isEmpty();
  }

  @Test
  void aDependentWithALivingOwnerLosesOnlyTheDeadReference() {
    api.create(object("shared", "gone", "pod"));
    collect(api);

    assertThat(ownership()).contains(object("shared", "pod"));
  }

  @ParameterizedTest
  @CsvSource({"list, false", "DropOwner, false", "DropOwner, true", "DropFinalizer, false"})
  void orphansSurviveAFailedCall(String method, boolean takesEffect) {
    api.delete(named("deployment"), Deletion.ORPHANING);
    collect(Flaky.once(api, method, takesEffect));

    assertThat(ownership()).containsExactly(object("pod", "replicaset"), object("replicaset"));
  }

  @Test
  void theFinalizerHoldsAnOwnerAgainstASecondDeletion() {
    api.delete(named("deployment"), Deletion.ORPHANING);
    api.delete(named("deployment"), Deletion.NOW);

    assertThat(api.get(Name.of("deployment")).orElseThrow().finalizers())
        .containsExactly(Deletion.ORPHAN);
  }

  @Property(seed = "4", tries = 200, edgeCases = EdgeCasesMode.NONE)
  void itLeavesNoDeadReferenceAndTouchesNoRoot(@ForAll("graphs") List<Metadata> objects) {
    View<Metadata> server =
        Views.of(
            Collector.KIND, objects.stream().map(each -> each.withFinalizers(List.of())).toList());
    objects.stream()
        .filter(each -> !each.finalizers().isEmpty())
        .forEach(each -> server.delete(each.target(), Deletion.ORPHANING));
    collect(server);

    List<String> left = server.list().stream().map(Metadata::uid).toList();
    assertThat(server.list())
        .allMatch(each -> !each.isDeleting() && left.containsAll(each.owners()));
    assertThat(left)
        .containsAll(
            Lists.without(objects, each -> !each.finalizers().isEmpty() || !each.owners().isEmpty())
                .stream()
                .map(Metadata::uid)
                .toList());
  }

  @Test
  void aDependentThatIsAdoptedAfterTheListingIsSpared() {
    Calls calls = new Calls();
    View<Metadata> port = Views.watched(calls, "api", api);
    calls.beforeNext("api.delete", () -> api.update(object("pod", "replicaset", "deployment")));
    api.delete(named("replicaset"), Deletion.NOW);

    collect(port);

    assertThat(ownership()).containsExactly(object("deployment"), object("pod", "deployment"));
  }

  @Test
  void aPatchThatFindsNothingToDropIsNotAnnounced() {
    AtomicInteger changes = new AtomicInteger();
    api.onChanged(changes::incrementAndGet);
    api.patch(named("pod"), new Collector.DropOwner("deployment"));
    api.patch(named("pod"), new Collector.DropFinalizer());
    assertThat(changes).hasValue(0);

    api.patch(named("pod"), new Collector.DropOwner("replicaset"));
    assertThat(changes).hasValue(1);
  }

  @Test
  void anObjectThatWaitsOnItsFinalizerIsNoGarbageAndReleasesItsOwnDependentsAlone() {
    api.delete(named("replicaset"), Deletion.ORPHANING);
    api.delete(named("deployment"), Deletion.NOW);

    assertThat(CollectGarbage.workIn(api.list())).isEmpty();
    assertThat(OrphanDependents.workIn(api.list()))
        .containsExactly(new OrphanDependents.Orphan(named("replicaset"), List.of(named("pod"))));
  }

  @Provide
  Arbitrary<List<Metadata>> graphs() {
    Arbitrary<String> uids = Arbitraries.of("a", "b", "c", "d", "e");
    return Combinators.combine(
            uids, uids.list().uniqueElements().ofMaxSize(2), Arbitraries.of(false, true))
        .as(
            (uid, owners, orphans) ->
                object(uid)
                    .withOwners(owners)
                    .withFinalizers(orphans ? List.of(Deletion.ORPHAN) : List.of()))
        .list()
        .uniqueElements(Metadata::uid)
        .ofMaxSize(4);
  }

  private static Metadata object(String uid, String... owners) {
    return Metadata.of(Name.of(uid)).withOwners(List.of(owners)).withStamp(Stamp.of(uid, 0));
  }

  private static Target named(String uid) {
    return object(uid).target();
  }

  private List<Metadata> ownership() {
    return api.list().stream().map(each -> each.withStamp(Stamp.of(each.uid(), 0))).toList();
  }

  private static void collect(View<Metadata> port) {
    TurnTaking<Collector> driver = new TurnTaking<>(Collector.AT_START);
    Collector collector = new Collector(port, driver);
    Collector.listen(port, driver);
    driver.settle(collector);
    driver.tick(collector);
  }
}
