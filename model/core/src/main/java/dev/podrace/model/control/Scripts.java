package dev.podrace.model.control;

import dev.podrace.model.pod.PodUid;
import java.util.Optional;

/** Says what the in-memory runtime's containers do. */
@FunctionalInterface
public interface Scripts {
  /** Returns the script of a container that is about to start. It must not wait. */
  Optional<ContainerScript> of(PodUid pod, String container);
}
