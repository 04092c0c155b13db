package dev.podrace.model.api;

import static dev.podrace.model.Failures.assertFails;
import static dev.podrace.model.port.PortException.Kind.CONFLICT;
import static dev.podrace.model.port.PortException.Kind.NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ApiStoreTest {
  private static final Kind<String> WORDS = Kind.named("word", word -> word);
  private static final Target A = Target.of(Name.of("a"));

  private final ApiStore store = new ApiStore();
  private final StoreView<Custom> sites = store.view(Custom.KIND);

  @Test
  void aNewKindNeedsNothingButItsDescriptionAndItsBodyComesBackUnchanged() {
    Map<String, Object> spec = Map.of("hosts", List.of(Map.of("unknown", 1.5)));
    sites.create(Custom.of("a").with("spec", spec).with("status", "forged"));
    store.view(WORDS).create("a");

    assertThat(store.view(Custom.KIND).get(A.name()).orElseThrow().body())
        .isEqualTo(Map.of("spec", spec, "status", ""));
    assertThat(store.view(WORDS).list()).containsExactly("a");
  }

  @Test
  void kindsShareNeitherNamesNorUids() {
    Kind<Metadata> other = Kind.of("other", all -> all, (old, all) -> all);
    assertThat(store.view(other).create(Metadata.of(A.name())).uid())
        .isNotEqualTo(sites.create(Custom.of("a")).stamp().uid());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> store.view(Kind.<String>named("website", word -> word)));
  }

  @Test
  void aWriteFromAnOldVersionOrToANamesakeConflicts() {
    Custom first = sites.create(Custom.of("a"));
    assertFails(CONFLICT, () -> sites.create(Custom.of("a")));

    sites.update(first.with("spec", 1));
    assertFails(CONFLICT, () -> sites.update(first.with("spec", 2)));
    assertFails(CONFLICT, () -> sites.delete(first.metadata().ifUnchanged(), Deletion.NOW));

    sites.delete(A, Deletion.NOW);
    assertFails(NOT_FOUND, () -> sites.update(first));
    sites.put(Custom.of("a"));
    assertFails(CONFLICT, () -> sites.update(first));
  }

  @Test
  void theStatusAndTheRestAreWrittenApart() {
    sites.create(Custom.of("a"));
    sites.patchStatus(A, old -> old.with("spec", 1).with("status", 1).held("x"));
    Custom stored = sites.put(Custom.of("a").with("size", 2).with("status", 2));

    assertThat(stored.body()).isEqualTo(Map.of("size", 2, "status", 1));
    assertThat(stored.stamp())
        .extracting(Stamp::version, Stamp::generation)
        .containsExactly(3L, 2L);
    store.view(WORDS).create("a");
    assertFails(NOT_FOUND, () -> store.view(WORDS).patchStatus(A, old -> old));
  }

  @Test
  void aGeneratedNameIsOneThatIsFree() {
    Metadata unnamed =
        new Metadata(Name.of(""), "a-", Map.of(), List.of(), List.of(), Stamp.of("", 0));
    sites.create(Custom.of("a-00002"));
    sites.create(new Custom(unnamed, Map.of()));
    sites.create(new Custom(unnamed, Map.of()));

    assertThat(sites.list())
        .extracting(site -> site.metadata().name().name())
        .containsExactly("a-00002", "a-00003", "a-00004");
  }

  @Test
  void anObjectNeedsANameAndKeepsIt() {
    sites.create(Custom.of("a"));
    assertThatIllegalArgumentException().isThrownBy(() -> sites.create(Custom.of("")));
    assertThatIllegalArgumentException().isThrownBy(() -> sites.patch(A, old -> Custom.of("b")));
  }

  @Test
  void aDeletedObjectWaitsForItsFinalizersAndGainsNone() {
    sites.create(Custom.of("a").held("x"));
    sites.delete(A, Deletion.ORPHANING);
    assertThat(sites.delete(A, Deletion.ORPHANING).metadata().finalizers())
        .containsExactly("x", Deletion.ORPHAN);
    assertFails(CONFLICT, () -> sites.patch(A, old -> old.held("x", "y")));

    sites.patch(A, old -> old.held("x"));
    assertThat(sites.list()).hasSize(1);
    sites.patch(A, Custom::held);
    assertThat(sites.list()).isEmpty();
  }

  @Test
  void aWatchListsAndThenDeliversEachRealChangeInOrder() {
    AtomicInteger events = new AtomicInteger();
    sites.onEvent("w", events::incrementAndGet);
    Custom first = sites.create(Custom.of("a"));
    assertThat(sites.nextEvent("w")).contains(new WatchEvent.Listed<>(List.of(first)));

    Custom second = sites.update(first.with("spec", 1));
    sites.update(second);
    sites.delete(A, Deletion.NOW);
    assertThat(sites.nextEvent("w")).contains(new WatchEvent.Changed<>(second));
    assertThat(sites.nextEvent("w")).contains(new WatchEvent.Deleted<>(second));
    assertThat(sites.nextEvent("w")).isEmpty();
    assertThat(events).hasValue(2);
  }

  @Test
  void aWatchThatWasClosedListsAgain() {
    sites.nextEvent("w");
    Custom site = sites.create(Custom.of("a"));
    sites.closeWatch("w");
    assertThat(sites.nextEvent("w")).contains(new WatchEvent.Listed<>(List.of(site)));
  }

  @Test
  void historyThatNoReaderCanSeeLeavesNoTrace() {
    StoreView<String> words = store.view(WORDS);
    words.create("b");
    words.create("gone");
    words.nextEvent("w");
    words.delete(Target.of(Name.of("gone")), Deletion.NOW);
    words.create("a");
    words.closeWatch("w");
    assertThat(words.snapshot()).isEqualTo(Table.of(WORDS, List.of("a", "b")));
  }

  @Test
  void aWriteToOneObjectTouchesNoOtherEntry() {
    Map<Table.Key, Object> entries =
        new TreeMap<>(Table.of(Custom.KIND, List.of(Custom.of("a"), Custom.of("b"))).entries());
    Map<Table.Key, Object> before = Map.copyOf(entries);
    new ApiStore().view(Custom.KIND, new Table<>(entries)).patch(A, old -> old.with("spec", 1));

    assertThat(entries.keySet())
        .filteredOn(key -> !entries.get(key).equals(before.get(key)))
        .containsExactly(new Table.Key(true, A.name()));
  }
}
