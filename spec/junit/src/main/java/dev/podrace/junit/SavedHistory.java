package dev.podrace.junit;

import dev.podrace.explorer.internal.Traces;
import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.junit.internal.pod.Secrets;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One history, as a watcher saw it.
 *
 * @param steps what happened on the node
 * @param now the time at which it was seen
 */
record SavedHistory(
    List<Truth> seen,
    Optional<Truth> rest,
    List<String> steps,
    Instant now,
    Optional<Origin> origin)
    implements HistorySource, HistorySource.Graph {
  /** A history's file, and whether its failure depends on what that withholds. */
  record Origin(Path file, boolean needsPod) {}

  /**
   * Returns it with every time moved, so that each is as long before {@code then} as before now.
   */
  SavedHistory movedTo(Instant then) {
    Duration by = Duration.between(now, then);
    return changed(pod -> move(pod, by), then);
  }

  SavedHistory withheld(Set<String> keptAnnotations) {
    Set<String> kept = Set.copyOf(keptAnnotations);
    return changed(pod -> Secrets.withheldFrom(pod, kept), now);
  }

  SavedHistory restoredFrom(PodTemplate template) {
    return changed(template::restore, now);
  }

  @Override
  public Graph at(Instant then, Reading reading) {
    return movedTo(then);
  }

  @Override
  public List<String> bounds() {
    return List.of("one saved history");
  }

  @Override
  public Secrets secrets() {
    return new Secrets(List.of(seen.get(0).pod()));
  }

  @Override
  public void requireComplete() {}

  @Override
  public List<Traces.Edge<Truth>> first() {
    return node(0).next();
  }

  @Override
  public Traces.Node<Truth> node(int number) {
    return number < seen.size()
        ? new Traces.Node<>(List.of(new Traces.Edge<>(seen.get(number), number + 1)), List.of())
        : new Traces.Node<>(List.of(), rest.stream().toList());
  }

  @Override
  public boolean skips() {
    return false;
  }

  @Override
  public int complexityOf(Truth truth) {
    return 0;
  }

  @Override
  public SavedHistory cut(List<Written> path, Optional<Truth> resting) {
    return new SavedHistory(seen.subList(0, path.size()), resting, steps, now, origin);
  }

  private SavedHistory changed(UnaryOperator<Pod> change, Instant then) {
    return new SavedHistory(
        seen.stream().map(truth -> truth.withPod(change)).toList(),
        rest.map(truth -> truth.withPod(change)),
        steps,
        then,
        origin);
  }

  static Pod move(Pod pod, Duration by) {
    ObjectMeta metadata = pod.getMetadata();
    move(metadata.getCreationTimestamp(), by, metadata::setCreationTimestamp);
    move(metadata.getDeletionTimestamp(), by, metadata::setDeletionTimestamp);
    PodStatus status = pod.getStatus();
    move(status.getStartTime(), by, status::setStartTime);
    status
        .getConditions()
        .forEach(each -> move(each.getLastTransitionTime(), by, each::setLastTransitionTime));
    Stream.concat(
            status.getInitContainerStatuses().stream(), status.getContainerStatuses().stream())
        .flatMap(each -> Stream.of(each.getState(), each.getLastState()))
        .forEach(state -> move(state, by));
    return pod;
  }

  private static void move(ContainerState state, Duration by) {
    if (state.getRunning() != null) {
      move(state.getRunning().getStartedAt(), by, state.getRunning()::setStartedAt);
    }
    ContainerStateTerminated exit = state.getTerminated();
    if (exit != null) {
      move(exit.getStartedAt(), by, exit::setStartedAt);
      move(exit.getFinishedAt(), by, exit::setFinishedAt);
    }
  }

  private static void move(@Nullable String time, Duration by, Consumer<String> set) {
    if (time != null) {
      set.accept(Instant.parse(time).plus(by).toString());
    }
  }
}
