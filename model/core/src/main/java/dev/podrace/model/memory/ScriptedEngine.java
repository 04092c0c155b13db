package dev.podrace.model.memory;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.control.ContainerScript;
import dev.podrace.model.control.ContainerScript.Step;
import dev.podrace.model.control.Scripts;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.memory.EngineState.Instance;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.ContainerInfo;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An engine whose containers play scripts, which do on time what a test could do by hand. */
public final class ScriptedEngine extends InMemoryEngine {
  private final Scripts scripts;
  private final Wakeups<HostParts> host;

  /** The containers that are in a {@code run} step. */
  private final Set<ContainerId> busy = new HashSet<>();

  /** Creates an empty engine. */
  public ScriptedEngine(Scripts scripts, Wakeups<HostParts> host) {
    super(EngineState.EMPTY, host);
    this.scripts = scripts;
    this.host = host;
  }

  /** The first steps are one with the start, so that no probe or signal comes before them. */
  @Override
  public synchronized void startContainer(ContainerId container) {
    super.startContainer(container);
    ContainerInfo info = snapshot().container(container).orElseThrow().info();
    scripts
        .of(container.pod(), info.name())
        .ifPresent(script -> play(info, script.stepsOf(info.attempt())));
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
