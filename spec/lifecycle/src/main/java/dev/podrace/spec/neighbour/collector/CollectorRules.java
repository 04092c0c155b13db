package dev.podrace.spec.neighbour.collector;

import dev.podrace.explorer.Event;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.Shared;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.collector.ApiObject;
import dev.podrace.model.controlplane.collector.ObjectApi;
import dev.podrace.spec.rule.Rule;
import java.util.List;
import java.util.function.Predicate;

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

  static void require(Model model, Shared<ObjectApi, List<ApiObject>> api) {
    model.never(
        FINALIZER_OUTLASTS_DEPENDENTS.id(),
        api.calls("removeOrphanFinalizer"),
        (event, before) ->
            before.get(api).stream().anyMatch(each -> each.owners().contains(subject(event))));

    Monitor<List<String>> orphaners =
        model.monitor(
            "owners deleted with orphaning",
            List.of(),
            api.calls("deleteOrphaning"),
            (owners, event, before) ->
                event.failed()
                    ? owners
                    : Lists.plus(owners, subject(event)).stream().sorted().toList());
    model.never(
        ONLY_GARBAGE_IS_COLLECTED.id(),
        api.calls("deleteUnchanged"),
        (event, before) -> {
          ApiObject seen = event.call().argument(0, ApiObject.class);
          List<ApiObject> objects = before.get(api);
          Predicate<String> protects =
              owner -> exists(owner, objects) || before.get(orphaners).contains(owner);
          return objects.contains(seen)
              && (seen.owners().isEmpty() || seen.owners().stream().anyMatch(protects));
        });

    model.eventuallyAlways(
        ORPHANING_FINISHES.id(), state -> state.get(api).stream().noneMatch(ApiObject::orphaning));
    model.eventuallyAlways(
        NO_DANGLING_OWNER.id(),
        state ->
            state.get(api).stream()
                .flatMap(object -> object.owners().stream())
                .allMatch(owner -> exists(owner, state.get(api))));
  }

  private static boolean exists(String uid, List<ApiObject> objects) {
    return objects.stream().anyMatch(object -> object.uid().equals(uid));
  }

  private static String subject(Event event) {
    return event.call().argument(0, String.class);
  }
}
