package dev.podrace.stress.jcstress;

import static dev.podrace.stress.node.Web.POD;
import static dev.podrace.stress.node.Web.UID;

import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.installer.OperatorStatus;
import dev.podrace.model.controlplane.installer.StatusCache;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.SchedulerCache;
import dev.podrace.model.controlplane.scheduler.SchedulingQueue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** The {@link Publication} of each of the neighbours' components. */
public final class NeighbourPublications {
  private static final Node NODE = Node.of("1");
  private static final PodInfo PENDING = PodInfo.of(UID, POD.name());
  private static final OperatorStatus STATUS = new OperatorStatus(1, 1, List.of());

  private NeighbourPublications() {}

  @JCStressTest
  @State
  public static class OfSchedulerCache extends Publication {
    private final SchedulerCache cache = SchedulerCache.create(concurrency, Map.of());

    @Actor
    public void watch() {
      publish(() -> cache.putNode(Node.of("1")));
    }

    @Actor
    public void scheduler(LL_Result result) {
      read(
          result,
          () -> cache.snapshot().getOrDefault("1", NodeInfo.BLANK).node(),
          Optional.empty(),
          Optional.of(NODE));
    }
  }

  @JCStressTest
  @State
  public static class OfSchedulingQueue extends Publication {
    private final SchedulingQueue queue = SchedulingQueue.create(concurrency, Map.of());

    @Actor
    public void watch() {
      publish(() -> queue.put(PodInfo.of(UID, POD.name())));
    }

    @Actor
    public void scheduler(LL_Result result) {
      read(result, () -> queue.get(UID), Optional.empty(), Optional.of(PENDING));
    }
  }

  @JCStressTest
  @State
  public static class OfStatusCache extends Publication {
    private final StatusCache cache = StatusCache.create(concurrency, StatusCache.View.EMPTY);

    @Actor
    public void watch() {
      publish(() -> cache.observe(new OperatorStatus(1, 1, List.of())));
    }

    @Actor
    public void installer(LL_Result result) {
      read(result, () -> cache.snapshot().copy(), Optional.empty(), Optional.of(STATUS));
    }
  }
}
