package dev.podrace.model.controlplane.endpoints;

import dev.podrace.model.pod.Pod;
import java.util.List;

/** The API server, as the endpoints controller uses it. */
public interface EndpointsApi {
  /** Returns the pods, oldest first. */
  List<Pod> listPods();

  /** Replaces a service's endpoints. */
  void putEndpoints(String service, List<Endpoint> endpoints);
}
