package dev.podrace.model.port;

import java.util.Optional;

/** A sandbox as an inspection shows it. It has no address on the host network. */
public record SandboxStatus(SandboxInfo info, boolean hostNetwork, Optional<String> ip) {
  /** Says whether it is ready and should have an address, but shows none. */
  public boolean lacksAddress() {
    return info.ready() && !hostNetwork && ip.isEmpty();
  }
}
