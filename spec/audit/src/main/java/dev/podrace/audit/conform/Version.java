package dev.podrace.audit.conform;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.Resources;
import java.util.Map;

/**
 * One version of a pod's object, in the model's terms.
 *
 * @param images by container, what the spec names, which a user may change
 * @param sizes by container that a resize restarts, a number that stands for its resources
 */
record Version(
    PodStatus status, boolean deleting, Map<String, String> images, Map<String, Integer> sizes) {
  /** Returns the spec as it was at this version. */
  PodSpec applyTo(PodSpec spec) {
    return spec.mapContainers(
        each -> {
          Container changed = each.withImage(images.getOrDefault(each.name(), each.image()));
          Integer size = sizes.get(each.name());
          return size == null
              ? changed
              : changed
                  .restartingOnResize()
                  .withRequests(new Resources(each.requests().milliCpu(), size));
        });
  }

  /** Says whether it is the bare status that admission gives a pod that it refuses. */
  boolean isRefusal() {
    return status.phase() == PodPhase.FAILED && status.containerStatuses().isEmpty();
  }
}
