package dev.podrace.audit.conform;

import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import java.util.Map;

/**
 * One version of a pod's object, in the model's terms.
 *
 * @param images by container, what the spec names, which a user may change
 */
record Version(PodStatus status, boolean deleting, Map<String, String> images) {
  /** Returns the spec as it was at this version. */
  PodSpec applyTo(PodSpec spec) {
    return spec.mapContainers(
        each -> each.withImage(images.getOrDefault(each.name(), each.image())));
  }
}
