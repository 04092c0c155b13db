package dev.podrace.kube.cluster;

import dev.podrace.kube.api.Storage;
import dev.podrace.model.api.ApiStore;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.StoreView;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Origin;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.api.tree.TreeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.LongSupplier;

/** The store of a running cluster, with its versions and its feeds. Hold its monitor to use it. */
final class LiveStore implements Storage, Origin {
  /** Is told of each change, within the write. Either side may be missing. */
  @FunctionalInterface
  interface Listener {
    void changed(String resource, Tree old, Tree now);
  }

  private record Held(TreeKind kind, Table<Tree> table, View<Tree> view) {}

  private final ApiStore store = new ApiStore();
  private final Map<String, Held> kinds = new TreeMap<>();
  private final Map<String, Feed> feeds = new HashMap<>();
  private final java.util.SplittableRandom random = new java.util.SplittableRandom();
  private final LongSupplier clock;
  private final Listener listener;
  private long version;

  LiveStore(LongSupplier clock, Listener listener) {
    this.clock = clock;
    this.listener = listener;
  }

  @Override
  public View<Tree> view(TreeKind kind) {
    Held held = kinds.get(kind.name());
    if (held == null || !held.kind().equals(kind)) {
      Table<Tree> table = held == null ? Table.<Tree>empty().writable() : held.table();
      store.release(kind.name());
      StoreView<Tree> view = store.view(kind, table);
      view.keepIndex();
      view.observe((old, now) -> changed(kind.name(), Tree.of(old), Tree.of(now)));
      held = new Held(kind, table, view);
      kinds.put(kind.name(), held);
    }
    return held.view();
  }

  private void changed(String resource, Tree old, Tree now) {
    version++;
    feed(resource)
        .add(
            version,
            now.exists() ? old : old.withAt("metadata.resourceVersion", Long.toString(version)),
            now);
    listener.changed(resource, old, now);
    wakeWatches();
  }

  synchronized void wakeWatches() {
    notifyAll();
  }

  Feed feed(String resource) {
    return feeds.computeIfAbsent(resource, any -> new Feed());
  }

  @Override
  public Optional<List<Tree>> listAt(TreeKind kind, long earlier) {
    return feed(kind.name())
        .placeOf(earlier)
        .map(
            place -> {
              Map<Name, Tree> then = new TreeMap<>();
              for (Feed.Change change = place.next; change != null; change = change.next) {
                then.putIfAbsent(Meta.key(change.old.orElse(change.now)), change.old);
              }
              view(kind).list().forEach(each -> then.putIfAbsent(Meta.key(each), each));
              return then.values().stream().filter(Tree::exists).toList();
            });
  }

  @Override
  public List<String> resources() {
    return List.copyOf(kinds.keySet());
  }

  @Override
  public Origin origin() {
    return this;
  }

  @Override
  public String newUid(Tree wanted) {
    return newUid();
  }

  /** It is no secret, and a secure source would take long to load. */
  String newUid() {
    return new UUID(
            (random.nextLong() & ~0xF000L) | 0x4000, (random.nextLong() >>> 2) | Long.MIN_VALUE)
        .toString();
  }

  @Override
  public long version() {
    return version;
  }

  @Override
  public long now() {
    return clock.getAsLong();
  }

  @Override
  public long versionAfter(long any) {
    return version + 1;
  }
}
