package dev.podrace.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.scheduler.AntiAffinityTerm;
import dev.podrace.model.controlplane.scheduler.LabelSelector;
import dev.podrace.model.controlplane.scheduler.NodeChoice;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.Placement;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.SchedulerCache;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.stress.node.Web;
import java.util.List;
import java.util.Map;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/**
 * A pod that avoids its rival's zone is placed while the rival's node is removed. The twin lists
 * the pods first, and then looks up the node of each.
 */
@JCStressTest
@Outcome(
    id = ".*, placed on other-zone",
    expect = ACCEPTABLE,
    desc = "The rival still held its zone")
@Outcome(
    id = ".*, placed on neighbour",
    expect = ACCEPTABLE,
    desc = "The rival was in no zone any more")
@Outcome(
    id = "broken, node not found",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The twin is caught")
@Outcome(expect = FORBIDDEN, desc = "A pod that fits was refused, or placed beside its rival")
@State
public class AntiAffinityAgainstNodeRemoval extends Sample {
  private static final String ZONE = "zone";
  private static final String REMOVED = "removed";
  private static final PodInfo INCOMING =
      PodInfo.of(Web.UID, Web.POD.name())
          .avoiding(new AntiAffinityTerm(LabelSelector.of("app", "rival"), List.of(), ZONE));
  private static final Map<String, NodeInfo> CLUSTER = cluster();

  private final SchedulerCache cache = SchedulerCache.create(concurrency, CLUSTER);

  @Actor
  public void watch() {
    linger(); // The scheduler has far more to do.
    cache.removeNode(REMOVED);
  }

  @Actor
  public void scheduler(LL_Result result) {
    Map<String, NodeInfo> entries = cache.snapshot();
    if (broken && hasNode(entries) && !hasNodeLater()) {
      report(result, "node not found");
    } else if (NodeChoice.choose(INCOMING, entries) instanceof Placement.Fits fits) {
      report(result, "placed on " + fits.node());
    } else {
      report(result, "unschedulable");
    }
  }

  private boolean hasNodeLater() {
    linger();
    return hasNode(cache.snapshot());
  }

  private static boolean hasNode(Map<String, NodeInfo> entries) {
    return entries.getOrDefault(REMOVED, NodeInfo.BLANK).node().isPresent();
  }

  private static Map<String, NodeInfo> cluster() {
    SchedulerCache cache = SchedulerCache.create(Concurrency.LOCK_FREE, Map.of());
    cache.putNode(Node.of(REMOVED).withLabel(ZONE, "a"));
    cache.putNode(Node.of("neighbour").withLabel(ZONE, "a"));
    cache.putNode(Node.of("other-zone").withLabel(ZONE, "b"));
    PodInfo rival = PodInfo.of(new PodUid("rival"), PodName.of("rival")).withLabel("app", "rival");
    cache.putPod(REMOVED, rival.on(REMOVED));
    return cache.snapshot();
  }
}
