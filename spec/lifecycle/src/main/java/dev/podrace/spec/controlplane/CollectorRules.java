package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Event;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.Shared;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.collector.CollectGarbage;
import dev.podrace.model.controlplane.collector.Collector;
import dev.podrace.spec.rule.Rule;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What must hold of the collector. */
public final class CollectorRules {
  public static final Rule FINALIZER_OUTLASTS_DEPENDENTS =
      Rule.safety(
          "finalizer-outlasts-dependents",
          "The orphan finalizer goes only after every dependent is released or gone.");

  public static final Rule ONLY_GARBAGE_IS_COLLECTED =
      Rule.safety(
          "only-garbage-is-collected",
          "An object is collected only if it has owners, all are gone, and none was deleted with"
              + " its dependents to be orphaned.");

  public static final Rule ORPHANING_FINISHES =
      Rule.liveness(
          "orphaning-finishes", "An owner that waits on the orphan finalizer goes in the end.");

  public static final Rule NO_DANGLING_OWNER =
      Rule.liveness(
          "no-dangling-owner", "In the end no object refers to an owner that does not exist.");

  public static final List<Rule> ALL =
      List.of(
          FINALIZER_OUTLASTS_DEPENDENTS,
          ONLY_GARBAGE_IS_COLLECTED,
          ORPHANING_FINISHES,
          NO_DANGLING_OWNER);

  private CollectorRules() {}

  static void require(Model model, Shared<View<Metadata>, Table<Metadata>> api) {
    model.never(
        FINALIZER_OUTLASTS_DEPENDENTS.id(),
        Rig.patches(api, Collector.DropFinalizer.class),
        (event, before) -> ownersIn(before.get(api)).anyMatch(subject(event)::equals));

    Monitor<List<String>> orphaners =
        model.monitor(
            "owners deleted with orphaning",
            List.of(),
            api.calls("delete").and(call -> call.argument(1, Deletion.class).orphans()),
            (owners, event, before) ->
                event.failed()
                    ? owners
                    : Lists.plus(owners, subject(event)).stream().sorted().toList());
    model.never(
        ONLY_GARBAGE_IS_COLLECTED.id(),
        api.calls("delete"),
        (event, before) -> {
          Target target = event.call().argument(0, Target.class);
          Predicate<String> protects =
              owner -> exists(owner, before.get(api)) || before.get(orphaners).contains(owner);
          return event.actor().equals(Rig.actorOf(new CollectGarbage()))
              && before.get(api).list().stream()
                  .filter(each -> each.name().equals(target.name()))
                  .filter(
                      each -> target.version() == 0 || target.version() == each.stamp().version())
                  .anyMatch(
                      each -> each.owners().isEmpty() || each.owners().stream().anyMatch(protects));
        });

    model.eventuallyAlways(
        ORPHANING_FINISHES.id(),
        state -> state.get(api).list().stream().noneMatch(Metadata::isDeleting));
    model.eventuallyAlways(
        NO_DANGLING_OWNER.id(),
        state -> ownersIn(state.get(api)).allMatch(owner -> exists(owner, state.get(api))));
  }

  private static Stream<String> ownersIn(Table<Metadata> objects) {
    return objects.list().stream().flatMap(object -> object.owners().stream());
  }

  private static boolean exists(String uid, Table<Metadata> objects) {
    return objects.list().stream().anyMatch(object -> object.uid().equals(uid));
  }

  private static String subject(Event event) {
    return event.call().argument(0, Target.class).uid().orElseThrow();
  }
}
