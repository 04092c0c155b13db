package dev.podrace.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.InMemoryEngine;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.SandboxStatus;
import dev.podrace.model.shim.ShimRuntime;
import dev.podrace.stress.node.Around;
import dev.podrace.stress.node.IdleHost;
import dev.podrace.stress.node.Web;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** The relist reads a sandbox's IP while it is set up. The twin's shim keeps no readiness flag. */
@JCStressTest
@Outcome(id = ".*, no sandbox", expect = ACCEPTABLE, desc = "The relist came before the start")
@Outcome(id = ".*, no IP yet", expect = ACCEPTABLE, desc = "The relist came during the set-up")
@Outcome(id = ".*, an IP", expect = ACCEPTABLE, desc = "The relist came after the set-up")
@Outcome(
    id = "broken, asked too early",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The twin is caught")
@Outcome(expect = FORBIDDEN, desc = "The plug-in was asked about a sandbox that it had not set up")
@State
public class IpDuringSetUp extends Sample {
  private final NetworkPlugin pool =
      new PoolNetworkPlugin(AddressPool.create(concurrency, PoolNetworkPlugin.ALL_FREE));
  private final NetworkReadiness flags = NetworkReadiness.create(concurrency, Map.of());
  private final ContainerRuntime runtime =
      new ShimRuntime(
          new InMemoryEngine(EngineState.EMPTY, new IdleHost()),
          Around.wrap(NetworkPlugin.class, pool, this::watchPlugin),
          broken ? Around.wrap(NetworkReadiness.class, flags, IpDuringSetUp::setNoFlag) : flags);

  /** Only the relist's thread uses it. */
  private boolean asked;

  @Actor
  public void worker() {
    runtime.runPodSandbox(Web.POD, 0);
  }

  @Actor
  public void relist(LL_Result result) {
    Optional<SandboxStatus> seen =
        lookUntil(
            () -> runtime.podSandboxStatus(Web.SANDBOX).filter(status -> status.info().ready()),
            Optional::isPresent);
    if (seen.isEmpty()) {
      report(result, "no sandbox");
    } else if (seen.get().ip().isPresent()) {
      report(result, "an IP");
    } else {
      report(result, asked ? "asked too early" : "no IP yet");
    }
  }

  private @Nullable Object watchPlugin(
      String method, List<Object> arguments, Supplier<@Nullable Object> original) {
    if (method.equals("podIp")) {
      asked = true;
    } else {
      linger();
    }
    return original.get();
  }

  private static @Nullable Object setNoFlag(
      String method, List<Object> arguments, Supplier<@Nullable Object> original) {
    return method.equals("set") ? null : original.get();
  }
}
