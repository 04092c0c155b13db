package dev.podrace.junit;

import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The pods of one namespace that have some labels, whichever they are when a method is called. */
public final class PodGroup {
  private final RunningCluster host;
  private final String description;
  private final Predicate<Pod> selector;

  PodGroup(RunningCluster host, String namespace, Map<String, String> labels) {
    this.host = host;
    this.description = "pod in " + namespace + " with the labels " + new TreeMap<>(labels);
    this.selector =
        pod ->
            namespace.equals(pod.getMetadata().getNamespace())
                && Objects.requireNonNullElse(
                        pod.getMetadata().getLabels(), Map.<String, String>of())
                    .entrySet()
                    .containsAll(labels.entrySet());
  }

  /** Returns them, by name, once the cluster has nothing left to do. There may be none. */
  public List<Pod> get() {
    return host.settle().stream().filter(selector).toList();
  }

  /** Returns the first that has not ended and is not being deleted. It waits until there is one. */
  public PodControl any() {
    return live().get(0);
  }

  /** Acts on each that has not ended and is not being deleted. It waits until there is one. */
  public PodGroup each(Consumer<? super PodControl> action) {
    live().forEach(action);
    return this;
  }

  /**
   * Says what their containers of this name do when they start from now on, also in pods that do
   * not exist yet. The latest script counts.
   *
   * @see EmbeddedCluster#script
   */
  public PodGroup script(String container, String script) {
    host.script(selector, container, script);
    return this;
  }

  private List<PodControl> live() {
    return host.patience.until(
        () ->
            Optional.of(
                    get().stream()
                        .filter(
                            pod ->
                                !pod.isMarkedForDeletion()
                                    && !List.of("Succeeded", "Failed")
                                        .contains(pod.getStatus().getPhase()))
                        .map(this::controlOf)
                        .toList())
                .filter(all -> !all.isEmpty()),
        () ->
            "there is no live "
                + description
                + ". The pods are "
                + PodSummary.names(host.serversPods())
                + ".");
  }

  private PodControl controlOf(Pod chosen) {
    var metadata = chosen.getMetadata();
    return new PodControl(
        host,
        host.patience,
        "pod " + metadata.getNamespace() + "/" + metadata.getName(),
        pod -> metadata.getUid().equals(pod.getMetadata().getUid()));
  }
}
