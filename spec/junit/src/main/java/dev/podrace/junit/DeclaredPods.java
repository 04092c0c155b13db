package dev.podrace.junit;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.pod.Detail;
import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.junit.internal.pod.Stamp;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodUid;
import dev.podrace.spec.history.Update;
import dev.podrace.spec.scenario.WatchedNode;
import dev.podrace.spec.world.ExploredNode;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pods of an {@link Interleavings}, by the UIDs that the node gives them. */
final class DeclaredPods {
  private final Map<PodUid, PodTemplate> templates = new HashMap<>();
  private final List<PodTemplate> later;
  private final Reading reading;
  private final Variant variant;

  /** The node holds the running pods and then the later ones, each in the order given. */
  DeclaredPods(
      ExploredNode node,
      List<PodTemplate> running,
      List<PodTemplate> later,
      Reading reading,
      Variant variant) {
    this.reading = reading;
    this.variant = variant;
    this.later = later;
    List<PodTemplate> all = Stream.concat(running.stream(), later.stream()).toList();
    for (int i = 0; i < all.size(); i++) {
      templates.put(node.pods.get(i).uid(), all.get(i));
    }
  }

  static PodManifest explored(PodTemplate template) {
    return template.manifest().withSpec(WatchedNode.untimed(template.manifest().spec()));
  }

  List<Pod> render(
      List<dev.podrace.model.pod.Pod> pods,
      Instant now,
      Ages ages,
      ToLongFunction<dev.podrace.model.pod.Pod> versions) {
    return pods.stream()
        .sorted(Comparator.comparing(pod -> pod.name()))
        .map(
            pod -> {
              PodTemplate template = templateOf(pod.uid());
              Stamp stamp =
                  new Stamp(
                      Versions.BASE + versions.applyAsLong(pod),
                      now,
                      ages.of(pod, !variant.tiesCreation() && !later.contains(template)));
              Pod version = template.version(pod.uid().value(), Update.Shown.of(pod, false), stamp);
              version.getMetadata().setFinalizers(new ArrayList<>(pod.manifest().finalizers()));
              return reading.watch(version);
            })
        .collect(Collectors.toCollection(ArrayList::new));
  }

  boolean hasCreatable() {
    return !later.isEmpty();
  }

  Variant variant() {
    return variant;
  }

  boolean areVersionsRead() {
    return reading.varies(Detail.VERSION);
  }

  Duration gracePeriodOf(PodUid uid) {
    return templateOf(uid).manifest().spec().terminationGracePeriod();
  }

  PodManifest creatable(Pod pod) {
    PodTemplate wanted = new PodTemplate(pod);
    if (later.stream().noneMatch(wanted::isSameAs)) {
      throw new IllegalArgumentException(
          "the controller creates a pod "
              + wanted.manifest().name()
              + " that equals none that was declared, in some field of its metadata or spec: give"
              + " it to mayCreate");
    }
    return explored(wanted);
  }

  private PodTemplate templateOf(PodUid uid) {
    return requireNonNull(templates.get(uid), "the cluster has never had a pod with this UID");
  }
}
