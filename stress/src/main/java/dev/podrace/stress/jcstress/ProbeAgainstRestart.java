package dev.podrace.stress.jcstress;

import static dev.podrace.stress.node.Web.APP;
import static dev.podrace.stress.node.Web.UID;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.podrace.model.loop.Relist;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.StatusStore;
import dev.podrace.stress.node.Around;
import dev.podrace.stress.node.TestNode;
import dev.podrace.stress.node.Web;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/**
 * A readiness probe passes while the worker reports that the container was replaced. The twin gives
 * the verdict to whichever instance has the container's name by then.
 */
@JCStressTest
@Outcome(
    id = ".*, new instance not ready",
    expect = ACCEPTABLE,
    desc = "The verdict went with the old one")
@Outcome(
    id = "broken, new instance ready",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The twin is caught")
@Outcome(expect = FORBIDDEN, desc = "The restart was lost, or inherited the old instance's verdict")
@State
public class ProbeAgainstRestart extends Sample {
  private static final RuntimeStatus RESTARTED =
      Web.inspectedIn(
          Web.CRASHED.after(
              node -> {
                node.run(new Relist());
                node.run(Web.WORKER);
              }));
  private static final Observation SEEN = Web.observationOf(RESTARTED);

  /** Its engine runs only the old instance, so no probe of the new one can pass. */
  private final TestNode node =
      new TestNode(
          Web.RUNNING
              .restoredAs(concurrency)
              .changing(StatusStore.class, real -> broken ? goingByName(real) : real));

  @Actor
  public void prober() {
    node.run(Web.READINESS_PROBE);
  }

  @Actor
  public void worker() {
    node.statuses.setPodStatus(UID, SEEN);
  }

  @Arbiter
  public void statusWriter(LL_Result result) {
    ContainerStatus app =
        node.statuses.get(UID).orElseThrow().pod().status().container(APP).orElseThrow();
    String which = app.restartCount() == 1 ? "new" : "old";
    report(result, which + " instance " + (app.ready() ? "ready" : "not ready"));
  }

  private static StatusStore goingByName(StatusStore real) {
    return Around.wrap(
        StatusStore.class,
        real,
        (method, arguments, original) -> {
          if (!method.equals("setContainerReadiness")) {
            return original.get();
          }
          linger();
          ContainerId current = real.probeTarget(UID, APP).orElseThrow().instance().orElseThrow();
          return real.setContainerReadiness(current, (Boolean) arguments.get(1));
        });
  }
}
