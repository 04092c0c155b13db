package dev.podrace.spec.neighbour.collector;

import dev.podrace.explorer.Event;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Variable;
import dev.podrace.model.controlplane.collector.ApiObject;
import dev.podrace.spec.neighbour.Rig;
import dev.podrace.spec.neighbour.Story;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells of owners and dependents. */
final class CollectorStory extends Story {
  private final Variable<List<ApiObject>> api;

  CollectorStory(Rig<?> rig, Variable<List<ApiObject>> api) {
    super(rig);
    this.api = api;
  }

  @Override
  protected @Nullable String action(Event event) {
    List<Object> given = event.call().arguments();
    return switch (event.call().method()) {
      case "list" -> "lists the objects";
      case "removeOwner" -> "patches " + given.get(0) + " to drop its owner " + given.get(1);
      case "removeOrphanFinalizer" ->
          "removes the orphan finalizer from " + given.get(0) + ", to let it go";
      case "deleteUnchanged" ->
          "deletes " + event.call().argument(0, ApiObject.class).uid() + " as garbage";
      case "addOwner" -> "makes " + given.get(1) + " an owner of " + given.get(0);
      case "delete" -> "deletes " + given.get(0);
      case "deleteOrphaning" -> "deletes " + given.get(0) + ", asking that its dependents stay";
      default -> null;
    };
  }

  @Override
  protected @Nullable String reply(Event event) {
    return event.call().method().equals("list")
        ? listed(replied(event, ApiObject.class).map(CollectorStory::brief))
        : null;
  }

  @Override
  public List<String> describe(State state) {
    return List.of("API: " + listed(state.get(api).stream().map(CollectorStory::brief)));
  }

  private static String brief(ApiObject object) {
    return object.uid()
        + (object.owners().isEmpty() ? "" : " (of " + String.join(" and ", object.owners()) + ")")
        + (object.orphaning() ? " (deleted, held by the finalizer)" : "");
  }
}
