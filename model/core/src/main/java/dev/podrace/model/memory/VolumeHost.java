package dev.podrace.model.memory;

import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.Volumes;

/** The volumes port, with the side on which operations come to an end. */
public interface VolumeHost extends Volumes {
  /** Where a pod's volumes stand. A pod with nothing mounted has no state. */
  enum Mount {
    MOUNTING,
    MOUNTED,
    UNMOUNTING
  }

  /** Ends the operation that is under way for the pod, if there is one. */
  void settle(PodUid pod);
}
