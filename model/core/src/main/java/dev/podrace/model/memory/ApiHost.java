package dev.podrace.model.memory;

import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;

/** The API server's port, with the side on which users edit pods. */
public interface ApiHost extends ApiServer {
  /** Replaces a pod's spec. The UID is a precondition. */
  void updateSpec(PodName name, PodUid uid, PodSpec spec);
}
