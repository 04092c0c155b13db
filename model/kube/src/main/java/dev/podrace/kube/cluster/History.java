package dev.podrace.kube.cluster;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Pods;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The last changes, in words. Of a change it tells the fields and no value, but for a status. */
final class History {
  private static final int KEPT = 100;
  private static final int LONGEST_LINE = 240;

  private record Entry(Duration time, Tree old, Tree now) {}

  private final Deque<Entry> entries = new ArrayDeque<>();

  synchronized void add(Duration time, String resource, Tree old, Tree now) {
    if (resource.equals(Resources.LEASES)
        || (resource.equals(Resources.EVENTS) && !now.get("type").is("Warning"))) {
      return;
    }
    entries.add(new Entry(time, old, now));
    if (entries.size() > KEPT) {
      entries.remove();
    }
  }

  synchronized void clear() {
    entries.clear();
  }

  /** Returns the lines, in which no control character is left. */
  synchronized List<String> lines() {
    return entries.stream()
        .map(
            entry ->
                String.format(
                        Locale.ROOT,
                        "%5ds  %s",
                        entry.time().toSeconds(),
                        told(entry.old(), entry.now()))
                    .replaceAll("[\\p{Cc}\\p{Cf}]", " "))
        .map(line -> line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line)
        .toList();
  }

  private static String told(Tree old, Tree now) {
    Tree object = now.orElse(old);
    if (now.get("kind").is("Event")) {
      return now.at("involvedObject.kind").text()
          + " "
          + new Name(
              now.at("involvedObject.namespace").text(), now.at("involvedObject.name").text())
          + ": warning "
          + now.get("reason").text()
          + ": "
          + now.get("message").text();
    }
    String subject = object.get("kind").text() + " " + Meta.key(object) + ": ";
    if (!old.exists() || !now.exists()) {
      return subject + (now.exists() ? "created" : "gone");
    }
    if (Meta.isDeleting(now) && !Meta.isDeleting(old)) {
      return subject
          + "being deleted"
          + (now.at(Meta.FINALIZERS).isEmpty()
              ? ""
              : ", held by " + now.at(Meta.FINALIZERS).texts());
    }
    if (object.get("kind").is("Pod") && !Pods.node(old).equals(Pods.node(now))) {
      return subject + "bound to " + Pods.node(now);
    }
    if (!old.get("status").equals(now.get("status"))) {
      return subject + (object.get("kind").is("Pod") ? podState(now) : state(now.get("status")));
    }
    return subject
        + "changed "
        + differences("", old, now, 2)
            .filter(path -> !path.matches(".*\\.(resourceVersion|managedFields|generation)"))
            .collect(Collectors.joining(", "));
  }

  private static String podState(Tree pod) {
    return pod.at("status.phase").text()
        + (Pods.isReady(pod) ? ", Ready" : ", not Ready")
        + Pods.containerStatuses(pod)
            .map(
                each ->
                    "; "
                        + each.get("name").text()
                        + " "
                        + (each.get("state").has("terminated")
                            ? "exited " + each.at("state.terminated.exitCode")
                            : each.at("state.waiting.reason").orElse("running").text()))
            .collect(Collectors.joining());
  }

  private static String state(Tree status) {
    return Stream.concat(
            status.keys().stream()
                .filter(key -> !status.get(key).isMap() && !status.get(key).isList())
                .map(key -> key + "=" + status.get(key).text()),
            status.get("conditions").stream()
                .map(each -> each.get("type").text() + "=" + each.get("status").text()))
        .collect(Collectors.joining(" "));
  }

  private static Stream<String> differences(String path, Tree old, Tree now, int depth) {
    if (old.equals(now)) {
      return Stream.empty();
    }
    return depth == 0 || !old.isMap() || !now.isMap()
        ? Stream.of(path)
        : old.withAll(now).keys().stream()
            .flatMap(key -> differences(path + "." + key, old.get(key), now.get(key), depth - 1));
  }
}
