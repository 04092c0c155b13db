package dev.podrace.kube.node;

import dev.podrace.model.pod.PodEvent;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/** Turns the model's events into the API's. One that repeats is the same object, counted up. */
public final class EventSeries {
  private static final int SERIES_KEPT = 4096;
  private static final int LONGEST_PREFIX = 230;

  private final String nodeName;
  private final NodeRuntime.Pods pods;
  private final Map<PodEvent, Event> latest = Recent.map(SERIES_KEPT);
  private long serial;

  /** Creates the series of one node. */
  public EventSeries(String nodeName, NodeRuntime.Pods pods) {
    this.nodeName = nodeName;
    this.pods = pods;
  }

  /** Returns the object that stands for the event. Its count is 1 if it is new. */
  public synchronized Event next(PodEvent event, Instant now) {
    Event known = latest.get(event);
    EventBuilder next =
        known == null ? first(event, now) : known.edit().withCount(known.getCount() + 1);
    Event built = next.withLastTimestamp(Stamps.format(now)).build();
    latest.put(event, built);
    return built;
  }

  private EventBuilder first(PodEvent event, Instant now) {
    serial = Math.max(serial + 1, ChronoUnit.MICROS.between(Instant.EPOCH, now));
    String pod = event.podName().name();
    String prefix = pod.length() > LONGEST_PREFIX ? event.pod().value() : pod;
    return new EventBuilder()
        .withNewMetadata()
        .withNamespace(event.podName().namespace())
        .withName(prefix + "." + Long.toHexString(serial))
        .endMetadata()
        .withNewInvolvedObject()
        .withApiVersion("v1")
        .withKind("Pod")
        .withNamespace(event.podName().namespace())
        .withName(pod)
        .withUid(event.pod().value())
        .withFieldPath(event.container().map(name -> fieldPath(event, name)).orElse(null))
        .endInvolvedObject()
        .withType(event.reason().isWarning() ? "Warning" : "Normal")
        .withReason(event.reason().apiName())
        .withMessage(event.message())
        .withNewSource("kubelet", nodeName)
        .withReportingComponent("kubelet")
        .withReportingInstance(nodeName)
        .withFirstTimestamp(Stamps.format(now))
        .withCount(1);
  }

  private String fieldPath(PodEvent event, String container) {
    boolean init =
        pods.find(event.pod()).stream()
            .flatMap(pod -> pod.getSpec().getInitContainers().stream())
            .anyMatch(each -> container.equals(each.getName()));
    return (init ? "spec.initContainers{" : "spec.containers{") + container + "}";
  }
}
