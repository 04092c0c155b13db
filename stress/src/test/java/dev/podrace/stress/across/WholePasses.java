package dev.podrace.stress.across;

import static dev.podrace.stress.node.Web.POD;
import static dev.podrace.stress.node.Web.UID;
import static dev.podrace.stress.node.Web.WORKER;

import dev.podrace.model.loop.Relist;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.loop.SyncLoop;
import dev.podrace.stress.node.NodeState;
import dev.podrace.stress.node.TestNode;
import dev.podrace.stress.node.Web;
import java.util.List;

/** The four activities as the shipped passes. No meeting runs the pod's worker in two threads. */
final class WholePasses {
  private static final Activity RELIST = Activity.relist(node -> node.run(new Relist()));
  private static final Activity SET_UP = Activity.setUp(node -> node.run(WORKER));
  private static final Activity DELETION = Activity.deletion(WholePasses::delete);
  private static final Activity STATUS = Activity.status(node -> node.run(new StatusWrite(UID)));

  private static final Activity TEAR_DOWN = Activity.deletion(node -> node.run(WORKER));
  private static final Activity REPORT =
      Activity.status(node -> List.of(node.run(WORKER), node.run(new StatusWrite(UID))));

  /** The deleted pod's container has stopped, so the worker's next step stops the sandbox. */
  private static final NodeState STOPPED =
      Web.CRASHED.after(
          node -> {
            delete(node);
            node.run(new Relist());
          });

  static final Meeting RELIST_AND_SET_UP = Meeting.of(Web.ADMITTED, RELIST, SET_UP);
  static final Meeting TEAR_DOWN_AND_STATUS = Meeting.of(STOPPED, TEAR_DOWN, STATUS);

  static final List<Meeting> ALL =
      List.of(
          RELIST_AND_SET_UP,
          Meeting.of(STOPPED, RELIST, TEAR_DOWN),
          Meeting.of(Web.CRASHED, RELIST, REPORT),
          Meeting.of(Web.ADMITTED, SET_UP, DELETION),
          Meeting.of(Web.ADMITTED, SET_UP, STATUS),
          TEAR_DOWN_AND_STATUS,
          Meeting.of(Web.ADMITTED, RELIST, SET_UP, DELETION, STATUS));

  private WholePasses() {}

  private static Object delete(TestNode node) {
    node.api.deletePod(POD.name(), UID, Web.GRACE);
    return node.run(new SyncLoop());
  }
}
