package dev.podrace.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.PortException;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.stress.node.Around;
import dev.podrace.stress.node.TestNode;
import dev.podrace.stress.node.Web;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/**
 * A pod is deleted while its worker's network set-up fails. The twin asks whether the worker has
 * acted on a deletion, which it has been too busy to do, and not whether one was requested.
 */
@JCStressTest
@Outcome(id = ".*, failed first and reported", expect = ACCEPTABLE, desc = "The pod was wanted")
@Outcome(
    id = ".*, (failed|deleted) first and quiet",
    expect = ACCEPTABLE,
    desc = "The worker saw the deletion")
@Outcome(
    id = "broken, deleted first and reported",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The twin is caught")
@Outcome(expect = FORBIDDEN, desc = "A sandbox error was reported for a pod that was deleted")
@State
public class SandboxErrorAgainstDelete extends Sample {
  private static final Pod DELETED = Web.POD.deletingWithin(Web.GRACE);

  private final TestNode node =
      new TestNode(
          Web.ADMITTED
              .restoredAs(concurrency)
              .changing(NetworkPlugin.class, this::failingSetUp)
              .changing(PodWorkers.class, real -> broken ? askingTheWrongThing(real) : real));

  private volatile boolean inSetUp;
  private volatile boolean deleted;

  /** Only the worker's thread uses it. */
  private boolean failedWhileWanted;

  @Actor
  public void worker(LL_Result result) {
    boolean reported =
        node.run(Web.WORKER).stream()
            .anyMatch(
                signal ->
                    signal instanceof PodEvent event
                        && event.reason() == PodEvent.Reason.FAILED_CREATE_POD_SANDBOX);
    report(
        result,
        (failedWhileWanted ? "failed" : "deleted")
            + " first and "
            + (reported ? "reported" : "quiet"));
  }

  @Actor
  public void syncLoop() {
    lookUntil(this::isInSetUpShortly, now -> now);
    node.workers.updatePod(DELETED);
    deleted = true;
  }

  private boolean isInSetUpShortly() {
    Thread.onSpinWait();
    return inSetUp;
  }

  private NetworkPlugin failingSetUp(NetworkPlugin real) {
    return Around.wrap(
        NetworkPlugin.class,
        real,
        (method, arguments, original) -> {
          if (!method.equals("setUpPod")) {
            return original.get();
          }
          inSetUp = true;
          linger();
          failedWhileWanted = !deleted;
          throw new PortException("the set-up failed");
        });
  }

  private static PodWorkers askingTheWrongThing(PodWorkers real) {
    return Around.wrap(
        PodWorkers.class,
        real,
        (method, arguments, original) ->
            method.equals("isPodTerminationRequested")
                ? real.shouldPodContainersBeTerminating(Web.UID)
                : original.get());
  }
}
