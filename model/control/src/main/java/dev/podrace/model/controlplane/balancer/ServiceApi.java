package dev.podrace.model.controlplane.balancer;

import dev.podrace.model.controlplane.Node;
import java.util.List;

/**
 * The API server, as far as it holds nodes and the services that want a load balancer. Any call may
 * throw {@link dev.podrace.model.port.PortException}.
 */
public interface ServiceApi {
  /** Returns the services' names. */
  List<String> listServices();

  /** Returns the nodes. */
  List<Node> listNodes();

  /** Creates a service, unless it exists. */
  void putService(String name);

  /** Deletes a service, if it exists. */
  void deleteService(String name);

  /** Creates or replaces a node. */
  void putNode(Node node);

  /** Deletes a node, if it exists. */
  void deleteNode(String name);

  /** Sets what to call when a service is added or removed. */
  void onServicesChanged(Runnable listener);

  /** Sets what to call when a node is added, changed or removed. */
  void onNodesChanged(Runnable listener);
}
