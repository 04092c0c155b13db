package dev.podrace.kube.cluster;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Kinds;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes events into the store. One that repeats is counted up, and the oldest give way. */
final class EventLog {
  private static final int KEPT = 5_000;

  private final LiveStore store;
  private final Kinds stored;
  private final Map<List<String>, Name> series = new LinkedHashMap<>();

  EventLog(LiveStore store, Kinds stored) {
    this.store = store;
    this.stored = stored;
  }

  /** The source is a component's name. An event that has nowhere to go is dropped. */
  void record(
      String source,
      Tree object,
      String fieldPath,
      boolean warning,
      String reason,
      String message) {
    String namespace = Meta.namespace(object).isEmpty() ? "default" : Meta.namespace(object);
    List<String> key = List.of(Meta.uid(object), fieldPath, reason, message);
    synchronized (store) {
      if (stored
          .view(Resources.NAMESPACES)
          .get(Name.of(namespace))
          .map(Meta::isDeleting)
          .orElse(true)) {
        return;
      }
      View<Tree> events = stored.view(Resources.EVENTS);
      String now = Times.format(store.now());
      Name known = series.get(key);
      if (known != null && events.get(known).isPresent()) {
        events.patch(
            Target.of(known),
            event ->
                event.with("count", event.get("count").number() + 1).with("lastTimestamp", now));
        return;
      }
      Name name =
          new Name(
              namespace,
              Meta.name(object)
                  + "."
                  + HexFormat.of().toHexDigits(store.now() << 32 | store.version()));
      events.create(
          Tree.map(
              "apiVersion",
              "v1",
              "kind",
              "Event",
              "type",
              warning ? "Warning" : "Normal",
              "reason",
              reason,
              "message",
              message,
              "count",
              1,
              "firstTimestamp",
              now,
              "lastTimestamp",
              now,
              "source",
              Tree.map("component", source),
              "reportingComponent",
              source,
              "reportingInstance",
              "",
              "metadata",
              Tree.map(
                  "namespace",
                  namespace,
                  "name",
                  name.name(),
                  "uid",
                  store.newUid(),
                  "creationTimestamp",
                  now),
              "involvedObject",
              Tree.map(
                  "apiVersion",
                  object.get("apiVersion"),
                  "kind",
                  object.get("kind"),
                  "namespace",
                  object.at("metadata.namespace"),
                  "name",
                  Meta.name(object),
                  "uid",
                  Meta.uid(object),
                  "fieldPath",
                  Tree.of(fieldPath).unlessZero())));
      series.put(key, name);
      if (series.size() > KEPT) {
        Name oldest = series.remove(series.keySet().iterator().next());
        Optional.ofNullable(oldest)
            .flatMap(events::get)
            .ifPresent(event -> events.delete(Meta.target(event), Deletion.NOW));
      }
    }
  }
}
