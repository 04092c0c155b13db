package dev.podrace.model.memory;

import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.Leases;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.PortException;
import java.util.Optional;

/** Gives each sandbox an address in 10.88.0.0/16. Each call is one operation on the pool. */
public final class PoolNetworkPlugin implements NetworkPlugin {
  /** All of the range but its network, gateway and broadcast addresses. */
  public static final Leases ALL_FREE = Leases.ofSize((1 << 16) - 3);

  private final AddressPool pool;

  /** Creates a plug-in that draws on this pool. */
  public PoolNetworkPlugin(AddressPool pool) {
    this.pool = pool;
  }

  /** Returns the pool's state. */
  public Leases snapshot() {
    return pool.snapshot();
  }

  /** Returns the address that goes with a number of the pool. */
  public static String addressOf(int number) {
    int host = number + 2;
    return "10.88." + (host >> 8) + "." + (host & 0xff);
  }

  @Override
  public void setUpPod(SandboxId sandbox, String networkNamespace) {
    enter(networkNamespace);
    if (pool.allocate(sandbox).isEmpty()) {
      throw new PortException("no address is left");
    }
  }

  @Override
  public void tearDownPod(SandboxId sandbox, Optional<String> networkNamespace) {
    pool.release(sandbox);
  }

  @Override
  public String podIp(SandboxId sandbox, String networkNamespace) {
    enter(networkNamespace);
    return addressOf(
        pool.lookUp(sandbox)
            .orElseThrow(() -> new PortException("the sandbox has no interface eth0")));
  }

  private static void enter(String networkNamespace) {
    if (networkNamespace.isEmpty()) {
      throw new PortException("cannot enter a namespace with an empty path");
    }
  }
}
