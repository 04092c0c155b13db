package dev.podrace.stress.component;

import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.worker.ConfiguredPod;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorker.State;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.model.worker.SyncActions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The worker table on one thread, for workers that are added as they were admitted. */
final class PodWorkersSpecification implements PodWorkers {
  private static final long NOT_REQUESTED = Long.MAX_VALUE;

  private static final class Worker {
    Pod pod;
    State state = State.SYNC;
    long graceSeconds = NOT_REQUESTED;
    boolean removed;
    boolean pastDeadline;
    Kill kill;
    Optional<SyncActions> suspended = Optional.empty();

    boolean isRequested() {
      return graceSeconds != NOT_REQUESTED;
    }

    void request(Duration grace) {
      graceSeconds = Math.min(graceSeconds, Math.max(1, grace.toSeconds()));
    }

    void requestInOwnTime() {
      if (!isRequested()) {
        request(pod.spec().terminationGracePeriod());
      }
    }

    void enter(State next) {
      state = next;
      suspended = Optional.empty();
    }

    PodWorker value() {
      Optional<Duration> grace =
          isRequested() ? Optional.of(Duration.ofSeconds(graceSeconds)) : Optional.empty();
      return new PodWorker(
          pod, state, grace, removed, suspended, pastDeadline, Optional.ofNullable(kill));
    }
  }

  private final Map<PodUid, Worker> workers = new TreeMap<>();

  @Override
  public void add(PodWorker admitted) {
    Worker worker = new Worker();
    worker.pod = admitted.pod();
    workers.putIfAbsent(admitted.pod().uid(), worker);
  }

  @Override
  public void updatePod(Pod pod) {
    Worker worker = workers.get(pod.uid());
    if (worker == null || worker.removed) {
      return;
    }
    worker.pod = pod;
    pod.deletionGracePeriod().ifPresent(worker::request);
    if (Set.of(PodPhase.SUCCEEDED, PodPhase.FAILED).contains(pod.status().phase())) {
      worker.requestInOwnTime();
    }
  }

  @Override
  public void removePod(PodUid uid) {
    Worker worker = workers.get(uid);
    if (worker == null) {
      return;
    }
    worker.removed = true;
    if (worker.pod.source() == PodSource.FILE) {
      worker.requestInOwnTime();
    } else {
      worker.request(Duration.ZERO);
    }
  }

  @Override
  public void forget(PodUid uid) {
    if (isIn(uid, State.PURGED)) {
      workers.remove(uid);
    }
  }

  @Override
  public List<PodUid> uids() {
    return List.copyOf(workers.keySet());
  }

  @Override
  public Optional<ConfiguredPod> configOf(PodUid uid) {
    return find(uid)
        .map(worker -> new ConfiguredPod(worker.pod, worker.removed, isIn(uid, State.PURGED)));
  }

  @Override
  public Optional<PodWorker> startWork(PodUid uid) {
    if (isIn(uid, State.SYNC) && isPodTerminationRequested(uid)) {
      workers.get(uid).enter(State.TERMINATING);
    }
    return find(uid).map(Worker::value);
  }

  @Override
  public void suspend(PodUid uid, Optional<SyncActions> rest) {
    find(uid).ifPresent(worker -> worker.suspended = rest);
  }

  @Override
  public void advance(PodUid uid, State finished) {
    if (isIn(uid, finished)) {
      List<State> order = List.of(State.values());
      workers.get(uid).requestInOwnTime();
      workers.get(uid).enter(order.get(Math.min(order.indexOf(finished) + 1, order.size() - 1)));
    }
  }

  @Override
  public boolean expireGracePeriod(PodUid uid) {
    if (!isIn(uid, State.TERMINATING) || workers.get(uid).graceSeconds == 0) {
      return false;
    }
    workers.get(uid).graceSeconds = 0;
    return true;
  }

  @Override
  public boolean expireActiveDeadline(PodUid uid) {
    Worker worker = workers.get(uid);
    if (worker == null || worker.isRequested()) {
      return false;
    }
    worker.pastDeadline = true;
    worker.requestInOwnTime();
    return true;
  }

  @Override
  public boolean kill(PodUid uid, Kill why) {
    if (!couldHaveRunningContainers(uid)) {
      return false;
    }
    Worker worker = workers.get(uid);
    long before = worker.graceSeconds;
    worker.kill = worker.isRequested() ? worker.kill : why;
    worker.requestInOwnTime();
    if (why.isUrgent()) {
      worker.request(Duration.ZERO);
    }
    return worker.graceSeconds != before;
  }

  @Override
  public boolean isPodTerminationRequested(PodUid uid) {
    return find(uid).filter(Worker::isRequested).isPresent();
  }

  @Override
  public boolean shouldPodContainersBeTerminating(PodUid uid) {
    return workers.containsKey(uid) && !isIn(uid, State.SYNC);
  }

  @Override
  public boolean couldHaveRunningContainers(PodUid uid) {
    return isIn(uid, State.SYNC) || isIn(uid, State.TERMINATING);
  }

  @Override
  public Map<PodUid, PodWorker> snapshot() {
    Map<PodUid, PodWorker> values = new HashMap<>();
    workers.forEach((uid, worker) -> values.put(uid, worker.value()));
    return values;
  }

  private boolean isIn(PodUid uid, State state) {
    return find(uid).filter(worker -> worker.state == state).isPresent();
  }

  private Optional<Worker> find(PodUid uid) {
    return Optional.ofNullable(workers.get(uid));
  }
}
