package dev.podrace.cli.watch;

import dev.podrace.spec.audit.EventUpdate;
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

  static EventUpdate read(Fields event) {
    Fields subject = event.mapping(event.has("regarding") ? "regarding" : "involvedObject");
    Fields metadata = event.mapping("metadata");
    Fields series = event.mapping("series");
    Instant first =
        Stream.of("firstTimestamp", "deprecatedFirstTimestamp", "eventTime")
            .map(event::time)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    Instant last =
        Stream.of(
                series.time("lastObservedTime"),
                event.time("lastTimestamp"),
                event.time("deprecatedLastTimestamp"),
                first)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElseGet(() -> metadata.time("creationTimestamp"));
    if (last == null) {
      throw event.invalid("lastTimestamp", "the event's time");
    }
    String namespace = (subject.has("namespace") ? subject : metadata).text("namespace");
    String uid = subject.has("uid") ? subject.text("uid") : namespace + "/" + subject.text("name");
    Matcher container = CONTAINER.matcher(subject.text("fieldPath"));
    return new EventUpdate(
        event.place(),
        metadata.text("name"),
        subject.text("kind").equals("Pod") ? uid : "",
        namespace,
        subject.text("name"),
        container.matches() ? container.group(1) : "",
        event.text("reason"),
        event.text(event.has("note") ? "note" : "message"),
        first == null ? last : first,
        last,
        series.integer("count", event.integer("count", event.integer("deprecatedCount", 1))));
  }
}
