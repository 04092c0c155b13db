package dev.podrace.junit;

import dev.podrace.spec.history.Update.RealContainer;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * What lay behind an update: how things stood on the node when it was written. A status trails the
 * runtime, so a container that it shows as running may have exited already.
 *
 * <p>A method that takes a container's name throws {@link IllegalArgumentException} if the pod has
 * none of that name.
 */
public final class Truth {
  private final Supplier<Pod> pod;
  private final boolean terminating;
  private final boolean gone;
  private final Map<String, RealContainer> containers;
  private final String summary;

  Truth(
      Supplier<Pod> pod,
      boolean terminating,
      boolean gone,
      Map<String, RealContainer> containers,
      String summary) {
    this.pod = pod;
    this.terminating = terminating;
    this.gone = gone;
    this.containers = containers;
    this.summary = summary;
  }

  /** Returns a copy of the pod's object, as the watcher was given it. */
  public Pod pod() {
    return pod.get();
  }

  /** Says whether the pod's deletion has been asked for. */
  public boolean isTerminating() {
    return terminating;
  }

  /** Says whether the object has left the API. After a force deletion its containers may run on. */
  public boolean isGone() {
    return gone;
  }

  /** Says whether the container has ever been started. */
  public boolean hasRun(String container) {
    return real(container).hasRun();
  }

  /** Says whether the container's process runs. */
  public boolean isRunning(String container) {
    return real(container).running();
  }

  /**
   * Returns the code with which the container's latest run has exited, unless it runs or never has.
   */
  public OptionalInt exitCode(String container) {
    return real(container).exitCode().map(OptionalInt::of).orElse(OptionalInt.empty());
  }

  /** Says whether the container's image is nowhere to be had. */
  public boolean isImageMissing(String container) {
    return real(container).imageMissing();
  }

  /** Describes the containers. The text may change between releases. */
  @Override
  public String toString() {
    return containers.entrySet().stream()
        .map(each -> each.getKey() + " " + words(each.getValue()))
        .collect(Collectors.joining(", "));
  }

  Truth withPod(UnaryOperator<Pod> change) {
    return new Truth(() -> change.apply(pod()), terminating, gone, containers, summary);
  }

  Map<String, RealContainer> containers() {
    return containers;
  }

  String summary() {
    return summary;
  }

  private RealContainer real(String container) {
    RealContainer real = containers.get(container);
    if (real == null) {
      throw new IllegalArgumentException(
          "the pod has no container '"
              + container
              + "', only "
              + String.join(", ", containers.keySet()));
    }
    return real;
  }

  private static String words(RealContainer real) {
    return real.exitCode()
        .map(code -> "has exited with " + code)
        .orElse(real.running() ? "runs" : real.imageMissing() ? "has no image" : "has not run");
  }
}
