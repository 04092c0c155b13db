package dev.podrace.example.network;

import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.PortException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Gives out addresses from 192.0.2.0/24. The kubelet calls it from several threads. */
final class LabNetwork implements NetworkPlugin {
  private final Map<SandboxId, String> addresses = new HashMap<>();

  @Override
  public synchronized void setUpPod(SandboxId sandbox, String networkNamespace) {
    String address =
        IntStream.range(10, 255)
            .mapToObj(host -> "192.0.2." + host)
            .filter(candidate -> !addresses.containsValue(candidate))
            .findFirst()
            .orElseThrow(() -> new PortException("no address is left"));
    addresses.put(sandbox, address);
    System.out.println("plug-in: " + sandbox + " gets " + address);
  }

  /** It may be called twice, with no set-up before it, or with the namespace gone. */
  @Override
  public synchronized void tearDownPod(SandboxId sandbox, Optional<String> networkNamespace) {
    String address = addresses.remove(sandbox);
    if (address != null) {
      System.out.println("plug-in: " + address + " is free again");
    }
  }

  @Override
  public synchronized String podIp(SandboxId sandbox, String networkNamespace) {
    String address = addresses.get(sandbox);
    if (address == null) {
      throw new PortException(sandbox + " has no address");
    }
    return address;
  }
}
