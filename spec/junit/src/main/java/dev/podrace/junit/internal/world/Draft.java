package dev.podrace.junit.internal.world;

import dev.podrace.junit.internal.code.Subject;
import dev.podrace.junit.internal.store.Server.Change;
import dev.podrace.junit.internal.store.Server.Outcome;
import dev.podrace.junit.internal.store.Store;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.model.api.Name;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.driver.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A world while one step changes it. */
final class Draft {
  final World before;
  Store store;
  PersistentMap<Name, PodRun> pods;
  final List<Mind> minds;

  private final Setting setting;
  private final List<Stage<Manager>> woken = new ArrayList<>();
  private List<Integer> spent;

  Draft(Setting setting, World before) {
    this.setting = setting;
    this.before = before;
    this.store = before.store();
    this.pods = before.pods();
    this.minds = new ArrayList<>(before.minds());
    this.spent = before.spent();
  }

  /** Takes the outcome of the step's one operation on the store. */
  Outcome apply(Outcome outcome) {
    store = outcome.store();
    woken.addAll(outcome.woken());
    for (Change change : outcome.changes()) {
      if (change.now() == null) {
        for (int i = 0; i < minds.size(); i++) {
          minds.set(i, withTombstone(minds.get(i), setting.parties.get(i), change));
        }
      }
    }
    return outcome;
  }

  /** A watch delivers the deletion even of an object that the cache has never had. */
  private static Mind withTombstone(Mind mind, Party party, Change change) {
    Mind.Cache cache = mind.caches().get(change.resource());
    if (cache == null
        || party.subject.role() != Subject.Role.WOKEN
        || cache.shelf().get(change.name()) != null) {
      return mind;
    }
    List<Text> gone =
        Stream.concat(
                cache.gone().stream().filter(each -> !each.name().equals(change.name())),
                Stream.ofNullable(change.old()))
            .sorted(Comparator.comparing(Text::name))
            .toList();
    return mind.with(change.resource(), new Mind.Cache(cache.shelf(), gone, cache.creations()));
  }

  void wake(Stage<Manager> pass) {
    woken.add(pass);
  }

  void spend(int budget, int faults) {
    List<Integer> next = new ArrayList<>(spent);
    next.set(budget, next.get(budget) + faults);
    spent = List.copyOf(next);
  }

  World finish() {
    World next =
        new World(store, List.copyOf(minds), pods, before.pending(), spent)
            .renumbered(setting.server.texts.owners());
    if (store.equals(before.store()) && woken.isEmpty() && pods.equals(before.pods())) {
      return next;
    }
    return new World(
        next.store(),
        next.minds(),
        setting.kubelets.following(next.store(), pods),
        setting.controlPlane.pending(next, woken),
        spent);
  }
}
