package dev.podrace.model.port;

import dev.podrace.model.pod.PodUid;
import java.util.function.Consumer;

/** The node's images. A pull can take long, so it is begun and then reports back. */
public interface Images {
  /** Says whether the image is on the node. */
  boolean isPresent(String image);

  /**
   * Says whether a pull for this pod has ended well, and if none is under way begins one. A pull
   * that has ended badly fails one call, and the call after that begins another.
   */
  boolean ensurePulled(PodUid pod, String image);

  /** Sets what to call when a pull that was begun for a pod has ended, well or badly. */
  void onSettled(Consumer<PodUid> listener);
}
