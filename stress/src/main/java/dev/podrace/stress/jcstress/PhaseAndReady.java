package dev.podrace.stress.jcstress;

import static dev.podrace.stress.node.Web.UID;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.stress.node.TestNode;
import dev.podrace.stress.node.Web;
import java.util.Map;
import java.util.Optional;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** A pod ends while its status is read. The twin writes the phase first, and the rest later. */
@JCStressTest
@Outcome(id = ".*, Running and Ready", expect = ACCEPTABLE, desc = "Read before the end")
@Outcome(id = ".*, Failed and not Ready", expect = ACCEPTABLE, desc = "Read after the end")
@Outcome(
    id = "broken, Failed and Ready",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The twin is caught")
@Outcome(expect = FORBIDDEN, desc = "Torn: the phase and Ready come from different writes")
@State
public class PhaseAndReady extends Sample {
  private static final Map<PodUid, StoredStatus> READY = ready();
  private static final Observation KILLED =
      new Observation(
          Web.inspectedIn(Web.CRASHED),
          Optional.empty(),
          Map.of(),
          true,
          Observation.Ending.KILLED);

  private final StatusStore statuses = StatusStore.create(concurrency, READY);

  @Actor
  public void worker() {
    if (broken) {
      statuses.addPod(Web.POD.withStatus(status().withPhase(PodPhase.FAILED, "")));
      linger();
    }
    statuses.setPodStatus(UID, KILLED);
  }

  @Actor
  public void statusWriter(LL_Result result) {
    PodStatus seen = lookUntil(this::status, now -> now.phase().isTerminal() || !now.isReady());
    report(result, seen.phase().apiName() + (seen.isReady() ? " and Ready" : " and not Ready"));
  }

  private PodStatus status() {
    return statuses.get(UID).orElseThrow().pod().status();
  }

  private static Map<PodUid, StoredStatus> ready() {
    TestNode node = new TestNode(Web.RUNNING.restoredAs(Concurrency.LOCK_FREE));
    node.run(Web.READINESS_PROBE);
    return node.statuses.snapshot();
  }
}
