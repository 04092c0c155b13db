package dev.podrace.audit.read;

import static dev.podrace.audit.read.PodFields.time;

import dev.podrace.audit.rule.EventUpdate;
import dev.podrace.audit.rule.Place;
import dev.podrace.kube.text.Field;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads an Event object of the core API or of events.k8s.io. */
final class EventFields {
  private static final Pattern CONTAINER = Pattern.compile("spec\\.\\w+\\{(.*)}");

  private EventFields() {}

  static EventUpdate read(Place place, Field event) {
    Field subject = event.get(event.has("regarding") ? "regarding" : "involvedObject");
    Field metadata = event.get("metadata");
    Field series = event.get("series");
    Instant first =
        Stream.of("firstTimestamp", "deprecatedFirstTimestamp", "eventTime")
            .map(key -> time(event.get(key)))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    Instant last =
        Stream.of(
                time(series.get("lastObservedTime")),
                time(event.get("lastTimestamp")),
                time(event.get("deprecatedLastTimestamp")),
                first)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElseGet(() -> time(metadata.get("creationTimestamp")));
    if (last == null) {
      throw event.get("lastTimestamp").wrongType("the event's time");
    }
    String namespace = (subject.has("namespace") ? subject : metadata).get("namespace").scalar();
    String uid =
        subject.has("uid")
            ? subject.get("uid").scalar()
            : namespace + "/" + subject.get("name").scalar();
    Matcher container = CONTAINER.matcher(subject.get("fieldPath").scalar());
    return new EventUpdate(
        place,
        metadata.get("name").scalar(),
        subject.get("kind").scalar().equals("Pod") ? uid : "",
        namespace,
        subject.get("name").scalar(),
        container.matches() ? container.group(1) : "",
        event.get("reason").scalar(),
        event.get(event.has("note") ? "note" : "message").scalar(),
        first == null ? last : first,
        last,
        series
            .get("count")
            .integer(event.get("count").integer(event.get("deprecatedCount").integer(1))));
  }
}
