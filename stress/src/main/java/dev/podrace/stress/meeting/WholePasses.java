package dev.podrace.stress.meeting;

import static dev.podrace.stress.node.Web.POD;
import static dev.podrace.stress.node.Web.UID;
import static dev.podrace.stress.node.Web.WORKER;

import dev.podrace.model.assembly.Parts;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.Relist;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.loop.SyncLoop;
import dev.podrace.model.network.Leases;
import dev.podrace.stress.node.NodeState;
import dev.podrace.stress.node.Web;
import java.time.Duration;
import java.util.List;

/** The four activities as the shipped passes. No meeting runs the pod's worker in two threads. */
public final class WholePasses {
  /** The user's request, which wakes the sync loop. */
  private record UserDeletes(Duration grace) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      kubelet.ports().api().deletePod(POD.name(), UID, grace);
      return new SyncLoop();
    }
  }

  private static final Activity RELIST = activity("relist", new Relist());
  private static final Activity SET_UP = activity("set-up", WORKER);
  private static final Activity DELETION = activity("deletion", new UserDeletes(Web.GRACE));
  private static final Activity FORCED = activity("deletion", new UserDeletes(Duration.ZERO));
  private static final Activity TEAR_DOWN = activity("deletion", WORKER);
  private static final Activity STATUS = activity("status", new StatusWrite(UID));
  private static final Activity REPORT =
      new Activity("status", List.of(WORKER, new StatusWrite(UID)), true);

  /** The deleted pod's container has stopped, so the worker's next step stops the sandbox. */
  private static final NodeState STOPPED =
      Web.CRASHED.after(
          node -> {
            node.run(new UserDeletes(Web.GRACE));
            node.run(new Relist());
          });

  /** No address is left, so the set-up fails. */
  private static final NodeState NO_ADDRESS = Web.ADMITTED.with(Parts.NETWORK, Leases.ofSize(0));

  public static final Meeting RELIST_AND_SET_UP = Meeting.of(Web.ADMITTED, RELIST, SET_UP);
  public static final Meeting RELIST_AND_DELETION = Meeting.of(STOPPED, RELIST, TEAR_DOWN);
  public static final Meeting RELIST_AND_STATUS = Meeting.of(Web.CRASHED, RELIST, REPORT);
  public static final Meeting SET_UP_AND_DELETION = Meeting.of(NO_ADDRESS, SET_UP, DELETION);
  public static final Meeting SET_UP_AND_STATUS = Meeting.of(Web.ADMITTED, SET_UP, STATUS);
  public static final Meeting DELETION_AND_STATUS = Meeting.of(STOPPED, TEAR_DOWN, STATUS);
  public static final Meeting ALL_FOUR = Meeting.of(Web.ADMITTED, RELIST, SET_UP, DELETION, STATUS);

  /** The six pairs, some of them from more than one start. */
  public static final List<Meeting> PAIRS =
      List.of(
          RELIST_AND_SET_UP,
          RELIST_AND_DELETION,
          Meeting.of(Web.CRASHED, RELIST, DELETION),
          RELIST_AND_STATUS,
          SET_UP_AND_DELETION,
          Meeting.of(Web.ADMITTED, SET_UP, DELETION),
          SET_UP_AND_STATUS,
          DELETION_AND_STATUS,
          Meeting.of(Web.RUNNING, FORCED, STATUS));

  private WholePasses() {}

  private static Activity activity(String name, Stage<KubeletParts> pass) {
    return new Activity(name, List.of(pass), true);
  }
}
