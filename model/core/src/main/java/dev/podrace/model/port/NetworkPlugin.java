package dev.podrace.model.port;

import dev.podrace.model.pod.SandboxId;
import java.util.Optional;

/**
 * A CNI-like plug-in, which the in-memory runtime calls. It is never asked about the host network.
 */
public interface NetworkPlugin {
  /** Connects a sandbox's namespace (CNI ADD). A tear-down follows even if this fails. */
  void setUpPod(SandboxId sandbox, String networkNamespace);

  /**
   * Frees all that the sandbox holds (CNI DEL). It must succeed when repeated, when there was no
   * set-up, and when the namespace is gone.
   */
  void tearDownPod(SandboxId sandbox, Optional<String> networkNamespace);

  /** Returns the sandbox's address, or fails if it has none. */
  String podIp(SandboxId sandbox, String networkNamespace);
}
