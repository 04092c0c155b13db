package dev.podrace.stress.component;

import static dev.podrace.stress.component.Fixtures.APP;

import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.ProbeTarget;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.model.status.StoredStatus.Progress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The status store on one thread, for the pods and observations of {@link StatusStoreHarness}. */
final class StatusStoreSpecification implements StatusStore {
  private static final ContainerState RUNNING = new ContainerState.Running();
  private static final ContainerState COMPLETED = new ContainerState.Terminated(0, "Completed");
  private static final ContainerState LOST =
      new ContainerState.Terminated(137, "ContainerStatusUnknown");

  /** The few facts from which a whole status follows. */
  private static final class Facts {
    Pod pod;
    Progress progress = Progress.ACTIVE;
    PodPhase phase = PodPhase.PENDING;
    String reason = "";
    long observed;
    Optional<String> ip = Optional.empty();

    /** Null until the first observation. */
    ContainerId instance;

    List<ContainerInfo> unreported = List.of();
    ContainerState state;
    boolean started;
    boolean ready;

    /** As of the last observation or verdict. The end of the pod does not refresh them. */
    List<PodCondition> conditions = List.of();

    boolean runs(ContainerId id) {
      return id.equals(instance) && RUNNING.equals(state);
    }

    void become(ContainerId id, ContainerState next) {
      if (!runs(id) || !next.equals(RUNNING)) {
        started = false;
        ready = false;
      }
      instance = id;
      state = next;
    }

    void enter(PodPhase next) {
      if (phase == PodPhase.PENDING || phase == PodPhase.RUNNING) {
        phase = next;
      }
    }

    StoredStatus value() {
      List<ContainerStatus> containers =
          instance == null
              ? List.of()
              : List.of(
                  new ContainerStatus(
                      APP, Optional.of(instance), state, Optional.empty(), started, ready, 0));

      return new StoredStatus(
          pod.withStatus(
              new PodStatus(
                  phase, reason, conditions, ip, List.of(), containers, List.of(), observed)),
          progress,
          unreported,
          false);
    }

    void refreshConditions() {
      boolean serves = ready && phase == PodPhase.RUNNING;
      String whyNot =
          switch (phase) {
            case SUCCEEDED -> "PodCompleted";
            case FAILED -> "PodFailed";
            default -> serves ? "" : "ContainersNotReady";
          };
      conditions =
          List.of(
              new PodCondition("PodReadyToStartContainers", instance != null, ""),
              new PodCondition("Initialized", true, phase == PodPhase.SUCCEEDED ? whyNot : ""),
              new PodCondition("Ready", serves, whyNot),
              new PodCondition("ContainersReady", serves, whyNot),
              new PodCondition("PodScheduled", true, ""));
    }
  }

  private final Map<PodUid, Facts> pods = new HashMap<>();

  @Override
  public void addPod(Pod pod) {
    Facts facts = new Facts();
    facts.pod = pod;
    pods.put(pod.uid(), facts);
  }

  @Override
  public boolean setPodStatus(PodUid uid, Observation seen) {
    return change(
        uid,
        facts -> {
          ContainerId observed = seen.runtime().containers().get(0).id();
          if (facts.unreported.stream().anyMatch(start -> !start.id().equals(observed))) {
            // Another instance ran in between, and no verdict outlasts that.
            facts.started = false;
            facts.ready = false;
          }
          facts.unreported = List.of();
          if (facts.phase == PodPhase.FAILED && facts.instance == null) {
            return; // It ended before anything ran, like a pod that was rejected.
          }
          boolean killed = seen.ending() == Observation.Ending.KILLED;
          facts.ip = seen.podIp();
          facts.observed = facts.pod.generation();
          facts.become(observed, killed ? COMPLETED : RUNNING);
          facts.enter(killed ? PodPhase.SUCCEEDED : PodPhase.RUNNING);
          facts.refreshConditions();
        });
  }

  @Override
  public boolean updatePod(Pod pod) {
    return change(pod.uid(), facts -> facts.pod = pod);
  }

  @Override
  public void markKilled(PodUid uid, Kill why) {
    change(
        uid,
        facts -> {
          facts.reason = facts.phase.isTerminal() ? facts.reason : why.reason().apiName();
          facts.enter(PodPhase.FAILED);
        });
  }

  @Override
  public void noteStart(ContainerInfo container) {
    change(
        container.id().pod(),
        facts ->
            facts.unreported =
                Stream.concat(facts.unreported.stream(), Stream.of(container)).toList());
  }

  @Override
  public boolean setContainerStartup(ContainerId container, boolean started) {
    return change(
        container.pod(),
        facts -> {
          if (facts.runs(container) && facts.started != started) {
            facts.started = started;
          }
        });
  }

  @Override
  public boolean setContainerReadiness(ContainerId container, boolean ready) {
    return change(
        container.pod(),
        facts -> {
          if (facts.runs(container) && facts.started && facts.ready != ready) {
            facts.ready = ready;
            facts.refreshConditions();
          }
        });
  }

  @Override
  public boolean markStopped(PodUid uid) {
    return change(
        uid,
        facts ->
            facts.progress =
                facts.progress == Progress.FINISHED ? Progress.FINISHED : Progress.STOPPED);
  }

  @Override
  public boolean terminatePod(PodUid uid, boolean forGood) {
    return change(
        uid,
        facts -> {
          facts.progress = Progress.FINISHED;
          if (forGood) {
            facts.enter(PodPhase.FAILED);
            if (RUNNING.equals(facts.state)) {
              facts.become(facts.instance, LOST);
            }
          }
        });
  }

  @Override
  public Optional<StoredStatus> get(PodUid uid) {
    return Optional.ofNullable(pods.get(uid)).map(Facts::value);
  }

  @Override
  public Optional<ProbeTarget> probeTarget(PodUid uid, String container) {
    Facts facts = pods.get(uid);
    if (facts == null || facts.progress != Progress.ACTIVE) {
      return Optional.empty();
    }
    return Optional.of(
        new ProbeTarget(
            facts.pod.name(),
            facts.pod.spec().containers().get(0),
            Optional.ofNullable(facts.instance).filter(facts::runs),
            facts.started,
            facts.ready));
  }

  @Override
  public void removePod(PodUid uid) {
    pods.remove(uid);
  }

  @Override
  public Map<PodUid, StoredStatus> snapshot() {
    Map<PodUid, StoredStatus> values = new HashMap<>();
    pods.forEach((uid, facts) -> values.put(uid, facts.value()));
    return values;
  }

  private boolean change(PodUid uid, Consumer<Facts> how) {
    Optional<StoredStatus> before = get(uid);
    Optional.ofNullable(pods.get(uid)).ifPresent(how);
    return !get(uid).equals(before);
  }
}
