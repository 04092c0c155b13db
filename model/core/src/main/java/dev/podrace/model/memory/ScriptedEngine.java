package dev.podrace.model.memory;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.control.ContainerScript;
import dev.podrace.model.control.ContainerScript.Mishap;
import dev.podrace.model.control.ContainerScript.Step;
import dev.podrace.model.control.NodeStrains;
import dev.podrace.model.control.Scripts;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.memory.EngineState.Instance;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.PortException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An engine whose containers play scripts, which do on time what a test could do by hand. */
public final class ScriptedEngine extends InMemoryEngine {
  private static final int KILLED = 137;

  private final Scripts scripts;
  private final NodeStrains node;
  private final Wakeups<HostParts> host;

  /** The containers that are in a {@code run} step. */
  private final Set<ContainerId> busy = new HashSet<>();

  /** Creates an empty engine. */
  public ScriptedEngine(Scripts scripts, NodeStrains node, Wakeups<HostParts> host) {
    super(EngineState.EMPTY, host);
    this.node = node;
    this.scripts = scripts;
    this.host = host;
  }

  @Override
  public synchronized ContainerId createContainer(
      SandboxId sandbox, Container container, int attempt) {
    if (stepsOf(sandbox.pod(), container.name(), attempt).contains(Mishap.CONFIG_ERROR)) {
      throw PortException.misconfigured("a secret was not found");
    }
    return super.createContainer(sandbox, container, attempt);
  }

  /** The first steps are one with the start, so that no probe or signal comes before them. */
  @Override
  public synchronized void startContainer(ContainerId container) {
    ContainerInfo info = snapshot().container(container).map(Instance::info).orElse(null);
    List<Step> steps =
        info == null ? List.of() : stepsOf(container.pod(), info.name(), info.attempt());
    if (info != null && steps.contains(Mishap.START_ERROR)) {
      failStart(container.pod(), info.name());
      throw new PortException("the executable was not found");
    }
    super.startContainer(container);
    if (info != null && !steps.isEmpty()) {
      play(info, steps);
    }
  }

  private List<Step> stepsOf(PodUid pod, String container, int attempt) {
    return scripts.of(pod, container).map(script -> script.stepsOf(attempt)).orElse(List.of());
  }

  @Override
  public synchronized boolean probe(ContainerId container, ProbeType type) {
    return super.probe(container, type);
  }

  /** An init container does not finish by itself while its script runs. */
  @Override
  public synchronized Optional<Duration> react(PodUid pod, String container) {
    boolean held =
        snapshot().of(pod).containers().stream()
            .filter(each -> each.isRunning() && each.info().name().equals(container))
            .filter(each -> each.stopping().isEmpty() || each.ignoresStop())
            .anyMatch(each -> busy.contains(each.info().id()));
    return held ? stopPeriod(pod, container) : super.react(pod, container);
  }

  private synchronized void play(ContainerInfo info, List<Step> steps) {
    busy.remove(info.id());
    if (snapshot().container(info.id()).filter(Instance::isRunning).isEmpty()) {
      return;
    }
    PodUid pod = info.id().pod();
    for (List<Step> left = steps; !left.isEmpty(); left = Lists.rest(left)) {
      Step step = left.get(0);
      if (step instanceof ContainerScript.Run run) {
        busy.add(info.id());
        host.armTimer(run.time(), new Resume(this, info, Lists.rest(left)));
        return;
      } else if (step instanceof ContainerScript.Exit exit) {
        exit(pod, info.name(), exit.code());
      } else if (step instanceof ContainerScript.AnswerProbe answer) {
        setProbeResult(pod, info.name(), answer.type(), answer.passes());
      } else if (step == Mishap.OUT_OF_MEMORY) {
        runOutOfMemory(pod, info.name(), KILLED);
      } else if (step == Mishap.NODE_PRESSURE) {
        node.exhaust(pod);
      } else if (step == Mishap.STORAGE_LIMIT) {
        node.exceedStorageLimit(pod);
      } else {
        ignoreStopSignal(pod, info.name());
      }
    }
    if (stopPeriod(pod, info.name()).isEmpty()) {
      super.react(pod, info.name());
    }
  }

  private record Resume(ScriptedEngine engine, ContainerInfo container, List<Step> steps)
      implements Stage<HostParts> {
    @Override
    public Stage<HostParts> run(HostParts host) {
      engine.play(container, steps);
      return Stage.done();
    }
  }
}
