package dev.podrace.junit.internal.check;

import dev.podrace.junit.internal.code.LocalClient;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.pod.Secrets;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.store.Shelf;
import dev.podrace.junit.internal.world.World;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Applies one of the user's rules, once for each combination of the objects that it sees. */
final class Judge {
  final Rule rule;
  final List<String> resources;
  boolean hasHeld;

  private final Server server;
  private final Secrets secrets;
  private final Map<List<Shelf>, Boolean> verdicts = new HashMap<>();
  private boolean hasSeenObject;

  Judge(Rule rule, Server server, Secrets secrets) {
    this.rule = rule;
    this.server = server;
    this.secrets = secrets;
    this.resources = rule.types().stream().map(server::install).toList();
  }

  boolean holdsIn(World world) {
    List<Shelf> shelves = new ArrayList<>();
    resources.forEach(resource -> shelves.add(world.store().shelf(resource)));
    return verdicts.computeIfAbsent(shelves, this::judge);
  }

  /** Notes that a state has been reached, whether or not the rule applies to it. */
  void meet(World world) {
    for (int i = 0; i < resources.size() && !hasSeenObject; i++) {
      hasSeenObject = !world.store().shelf(resources.get(i)).objects().isEmpty();
    }
    hasHeld = hasHeld || (rule.when() == Rule.When.SOMETIMES && holdsIn(world));
  }

  /** A rule that forbids any object at all has judged, even if there never was one. */
  boolean hasJudged() {
    List<Object> one =
        new AbstractList<>() {
          @Override
          public Object get(int index) {
            throw new UnsupportedOperationException();
          }

          @Override
          public int size() {
            return 1;
          }
        };
    try {
      return hasSeenObject
          || rule.when() == Rule.When.SOMETIMES
          || !rule.holds().test(Collections.nCopies(resources.size(), one));
    } catch (UnsupportedOperationException e) {
      return false;
    }
  }

  private boolean judge(List<Shelf> shelves) {
    var times = server.calendar.visit();
    List<List<?>> lists = new ArrayList<>();
    for (int i = 0; i < shelves.size(); i++) {
      Class<? extends HasMetadata> type = rule.types().get(i);
      lists.add(
          new ArrayList<HasMetadata>(
              shelves.get(i).objects().stream()
                  .<HasMetadata>map(
                      each -> LocalClient.JSON.unmarshal(times.shown(each.toString()), type))
                  .toList()));
    }
    try {
      return rule.holds().test(lists);
    } catch (AssertionError e) {
      return false;
    } catch (RuntimeException e) {
      throw new NoVerdict(
          "the rule '"
              + rule.name()
              + "' throws "
              + secrets.withheldFrom(e.toString())
              + ". It is asked in a state that has "
              + Story.objectsOn(shelves),
          secrets.withheldFrom(e));
    }
  }
}
