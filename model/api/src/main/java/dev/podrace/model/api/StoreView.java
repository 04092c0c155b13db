package dev.podrace.model.api;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.collection.SwappedMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One kind of an {@link ApiStore}. It decides nothing. A write is made under its monitor, and a
 * list or a get is one read of the table.
 */
public final class StoreView<T> implements View<T> {
  private final Kind<T> kind;
  private final WriteRules<T> rules;
  private final List<Runnable> listeners = new ArrayList<>();
  private final List<BiConsumer<Optional<T>, Optional<T>>> observers = new ArrayList<>();
  private final Table<T> table;
  private Optional<Index<T>> index = Optional.empty();

  StoreView(Kind<T> kind, Table<T> table) {
    this.kind = kind;
    this.rules = new WriteRules<>(kind);
    this.table = table;
  }

  /** Returns all that it holds. */
  public synchronized Table<T> snapshot() {
    return new Table<>(SwappedMap.frozen(table.entries()));
  }

  @Override
  public List<T> list() {
    return table.list();
  }

  @Override
  public Optional<T> get(Name name) {
    return table.get(name);
  }

  @Override
  public synchronized T create(T object) {
    long serial = table.created() + 1;
    Predicate<Name> taken = name -> get(name).isPresent();
    T stored = rules.created(object, serial, taken);
    // A number that leaves no trace is not used up, or the count would tell equal tables apart.
    if (!stored.equals(rules.created(object, serial + 1, taken))) {
      table.setCreated(serial);
    }
    table.set(kind.metadataOf(stored).name(), Optional.of(stored));
    observers.forEach(each -> each.accept(Optional.empty(), Optional.of(stored)));
    announce(new WatchEvent.Changed<>(stored));
    return stored;
  }

  @Override
  public T update(T object) {
    return patch(kind.metadataOf(object).ifUnchanged(), any -> object);
  }

  @Override
  public synchronized T put(T object) {
    return get(kind.metadataOf(object).name()).isPresent() ? update(object) : create(object);
  }

  @Override
  public T patch(Target target, Patch<T> patch) {
    return write(target, old -> rules.updated(old, patch.applyTo(old)));
  }

  @Override
  public T patchStatus(Target target, Patch<T> patch) {
    return write(target, old -> rules.statusUpdated(old, patch.applyTo(old)));
  }

  @Override
  public T delete(Target target, Deletion how) {
    return write(target, old -> rules.deleted(old, how));
  }

  @Override
  public synchronized Optional<WatchEvent<T>> nextEvent(String watch) {
    List<WatchEvent<T>> backlog =
        Optional.ofNullable(table.watches().get(watch))
            .orElseGet(() -> List.of(new WatchEvent.Listed<>(list())));
    table.setWatches(table.watches().with(watch, backlog.stream().skip(1).toList()));
    return backlog.stream().findFirst();
  }

  @Override
  public synchronized void closeWatch(String watch) {
    table.setWatches(table.watches().without(watch));
  }

  @Override
  public synchronized void onChanged(Runnable listener) {
    listeners.add(listener);
  }

  @Override
  public void onEvent(String watch, Runnable listener) {
    onChanged(
        () -> {
          if (table.watches().containsKey(watch)) {
            listener.run();
          }
        });
  }

  /** Adds something to call, within the write, with each object as it was and as it is. */
  public synchronized void observe(BiConsumer<Optional<T>, Optional<T>> observer) {
    observers.add(observer);
  }

  /** Makes {@link #find} fast. A search must not: the index is state that it would not see. */
  public synchronized void keepIndex() {
    Index<T> kept = new Index<>(kind);
    list().forEach(each -> kept.changed(Optional.empty(), Optional.of(each)));
    observe(kept::changed);
    index = Optional.of(kept);
  }

  @Override
  public synchronized List<T> find(String key) {
    return index
        .map(kept -> kept.find(key))
        .orElseGet(() -> list().stream().filter(each -> kind.keysOf(each).contains(key)).toList());
  }

  boolean holds(Kind<?> other) {
    return kind.equals(other);
  }

  private synchronized T write(Target target, Function<T, Optional<T>> decision) {
    T old = rules.require(target, get(target.name()));
    Optional<T> next = decision.apply(old);
    if (!next.equals(Optional.of(old))) {
      table.set(target.name(), next);
      observers.forEach(each -> each.accept(Optional.of(old), next));
      announce(
          next.isEmpty() ? new WatchEvent.Deleted<>(old) : new WatchEvent.Changed<>(next.get()));
    }
    return next.orElse(old);
  }

  private void announce(WatchEvent<T> event) {
    PersistentMap<String, List<WatchEvent<T>>> open = table.watches();
    if (!open.isEmpty()) {
      table.setWatches(
          open.mapValues(all -> Stream.concat(all.stream(), Stream.of(event)).toList()));
    }
    listeners.forEach(Runnable::run);
  }
}
