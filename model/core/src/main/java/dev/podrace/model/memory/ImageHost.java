package dev.podrace.model.memory;

import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.Images;

/** The images port, with the side on which images come and go and pulls come to an end. */
public interface ImageHost extends Images {
  /** Where an image is to be had. */
  enum Whereabouts {
    ON_THE_NODE,
    IN_THE_REGISTRY,
    NOWHERE
  }

  /** Moves an image. Every image starts out on the node. */
  void place(String image, Whereabouts whereabouts);

  /** Ends the pulls that are under way for the pod. */
  void settle(PodUid pod);
}
