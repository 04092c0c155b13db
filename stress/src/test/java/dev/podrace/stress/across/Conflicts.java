package dev.podrace.stress.across;

import static dev.podrace.stress.across.Activity.deletion;
import static dev.podrace.stress.across.Activity.relist;
import static dev.podrace.stress.across.Activity.setUp;
import static dev.podrace.stress.across.Activity.status;
import static dev.podrace.stress.node.Web.POD;
import static dev.podrace.stress.node.Web.SANDBOX;
import static dev.podrace.stress.node.Web.UID;

import dev.podrace.model.assembly.Parts;
import dev.podrace.model.pleg.CachedStatus;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.PortException;
import dev.podrace.model.status.Observation;
import dev.podrace.stress.node.NodeState;
import dev.podrace.stress.node.TestNode;
import dev.podrace.stress.node.Web;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The few calls in which two of the four activities conflict, cut out of their passes. */
final class Conflicts {
  private static final String DONE = "done";
  private static final Pod DELETED = POD.deletingWithin(Web.GRACE);
  private static final RuntimeStatus EXITED = Web.inspectedIn(Web.CRASHED);
  private static final Observation NOTHING_YET = Web.observationOf(RuntimeStatus.EMPTY);

  private static final NodeState SANDBOX_CREATED =
      Web.ADMITTED.after(node -> node.engine.createSandbox(POD, 0));
  private static final NodeState SANDBOX_STARTED = SANDBOX_CREATED.after(Conflicts::startSandbox);

  static final List<Meeting> PAIRS =
      List.of(
          Meeting.of(SANDBOX_CREATED, relist(Conflicts::readIp), setUp(Conflicts::startSandbox)),
          Meeting.of(SANDBOX_STARTED, relist(Conflicts::readIp), setUp(Conflicts::connect)),
          Meeting.of(Web.RUNNING, relist(Conflicts::readIp), deletion(Conflicts::disconnect)),
          Meeting.of(Web.CRASHED, relist(Conflicts::cacheExit), status(Conflicts::reportCached)),
          Meeting.of(
              SANDBOX_STARTED, setUp(Conflicts::giveUp), deletion(Conflicts::requestTermination)),
          Meeting.of(Web.ADMITTED, setUp(Conflicts::reportPending), status(Conflicts::send)),
          Meeting.of(Web.RUNNING, deletion(Conflicts::forceDelete), status(Conflicts::send)));

  static final Meeting ALL_FOUR =
      Meeting.of(
          SANDBOX_STARTED.after(Conflicts::reportPending),
          relist(Conflicts::readIp),
          setUp(Conflicts::connect),
          deletion(Conflicts::forceDelete),
          status(Conflicts::send));

  private Conflicts() {}

  private static Object readIp(TestNode node) {
    return node.runtime.podSandboxStatus(SANDBOX);
  }

  private static Object cacheExit(TestNode node) {
    return node.cache.set(UID, EXITED, false);
  }

  private static Object reportPending(TestNode node) {
    return node.statuses.setPodStatus(UID, NOTHING_YET);
  }

  private static Object startSandbox(TestNode node) {
    node.readiness.set(SANDBOX, false);
    node.engine.startSandbox(SANDBOX);
    return DONE;
  }

  private static Object connect(TestNode node) {
    node.plugin.setUpPod(SANDBOX, "/run/netns/web");
    node.readiness.set(SANDBOX, true);
    return DONE;
  }

  private static Object giveUp(TestNode node) {
    return !node.workers.isPodTerminationRequested(UID)
        && node.get(Parts.BACK_OFFS).setSandboxWaiting(UID, true);
  }

  private static Object forceDelete(TestNode node) {
    node.api.deletePod(POD.name(), UID, Duration.ZERO);
    return DONE;
  }

  private static Object requestTermination(TestNode node) {
    node.workers.updatePod(DELETED);
    return DONE;
  }

  private static Object disconnect(TestNode node) {
    node.plugin.tearDownPod(SANDBOX, Optional.empty());
    node.engine.stopSandbox(SANDBOX);
    return DONE;
  }

  private static Object reportCached(TestNode node) {
    CachedStatus cached = node.cache.getNewerThanLastSync(UID).orElseThrow();
    return node.statuses.setPodStatus(UID, Web.observationOf(cached.status()));
  }

  private static Object send(TestNode node) {
    PodStatus status = node.statuses.get(UID).orElseThrow().pod().status();
    try {
      return node.api.patchStatus(POD.name(), UID, status);
    } catch (PortException e) {
      return e.kind();
    }
  }
}
