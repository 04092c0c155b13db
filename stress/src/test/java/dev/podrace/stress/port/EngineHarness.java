package dev.podrace.stress.port;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;
import static dev.podrace.stress.port.Refusals.acceptance;
import static dev.podrace.stress.port.Refusals.orRefusal;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.HookRun;
import dev.podrace.model.memory.InMemoryEngine;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Scenario;
import dev.podrace.stress.node.IdleHost;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One pod. Calls name its first sandbox, and the first instances of its two containers. */
final class EngineHarness {
  private static final Container APP = Container.of("app", "image");
  private static final Container SIDE = Container.of("side", "image");
  private static final PodUid A = new PodUid("a");
  private static final Pod POD =
      Pod.of(A, PodManifest.of("a", PodSpec.of(APP, SIDE)), PodSource.API);
  private static final SandboxId SANDBOX = new SandboxId(A, "a/sandbox-1");
  private static final Duration GRACE = Duration.ofSeconds(5);

  static final PortHarness<ProcessHost> HARNESS =
      PortHarness.of(
          "InMemoryEngine",
          ProcessHost.class,
          state -> new InMemoryEngine(state, new IdleHost()),
          InMemoryEngine::snapshot,
          EngineState.EMPTY,
          EngineSpecification::new,
          calls(),
          PortHarness.each(
              List.of(
                  FRESH.race("create sandbox", "create sandbox"),
                  given("create sandbox").race("start sandbox", "namespace"),
                  running().race("create side", "kill sandbox"),
                  running("create side").race("start side", "remove app"),
                  running().race("remove sandbox", "containers"),
                  running().race("stop app", "exit app"),
                  running("stop app").race("ignore stop", "react"),
                  running("stop app").race("kill app", "stop period"),
                  running().race("fail probe", "probe"),
                  running().race("exhaust app", "resize app"),
                  running().race("cut off app", "exit app"),
                  running("create side").race("start side", "fail side"),
                  running("run hook").race("end hook", "run hook"),
                  // A stop changes several things, and readers take no lock.
                  running().race("stop sandbox", "inspect sandbox; inspect app"),
                  running("create side", "start side").race("stop sandbox", "containers"),
                  running().race("stop sandbox", "sandboxes")),
              "sandboxes",
              "containers",
              "inspect app",
              "stop period"));

  private EngineHarness() {}

  private static Scenario running(String... further) {
    List<String> start = List.of("create sandbox", "start sandbox", "create app", "start app");
    return given(Lists.concat(start, List.of(further)).toArray(String[]::new));
  }

  private static Calls<ProcessHost> calls() {
    Calls<ProcessHost> calls = new Calls<>();
    for (Container container : List.of(APP, SIDE)) {
      String name = container.name();
      ContainerId id = firstOf(container);
      calls
          .ask(
              "create " + name,
              engine -> orRefusal(() -> engine.createContainer(SANDBOX, container, 0)))
          .ask("start " + name, engine -> acceptance(() -> engine.startContainer(id)));
    }
    ContainerId app = firstOf(APP);
    return calls
        .ask("create sandbox", engine -> engine.createSandbox(POD, 0))
        .ask("start sandbox", engine -> acceptance(() -> engine.startSandbox(SANDBOX)))
        .tell("stop sandbox", engine -> engine.stopSandbox(SANDBOX))
        .tell("remove sandbox", engine -> engine.removeSandbox(SANDBOX))
        .ask("kill sandbox", engine -> engine.killSandbox(A))
        .ask("sandboxes", engine -> engine.listSandboxes(Optional.empty()))
        .ask("inspect sandbox", engine -> engine.inspectSandbox(SANDBOX))
        .ask("namespace", engine -> orRefusal(() -> engine.networkNamespace(SANDBOX)))
        .ask("stop app", engine -> engine.beginStopContainer(app, GRACE))
        .tell("remove app", engine -> engine.removeContainer(app))
        .ask("containers", engine -> engine.listContainers(Optional.of(A)))
        .ask("inspect app", engine -> engine.inspectContainer(app))
        .ask(
            "run hook",
            engine -> orRefusal(() -> engine.runHook(app, HookType.POST_START, Optional.empty())))
        .ask("end hook", engine -> engine.endHook(A, "app", HookRun.Fate.SUCCEEDS))
        .ask("probe", engine -> orRefusal(() -> engine.probe(app, ProbeType.LIVENESS)))
        .ask("fail probe", engine -> engine.setProbeResult(A, "app", ProbeType.LIVENESS, false))
        .ask("exit app", engine -> engine.exit(A, "app", 1))
        .ask("exhaust app", engine -> engine.runOutOfMemory(A, "app", 137))
        .tell("cut off app", engine -> engine.cutOff(A, "app"))
        .tell("fail side", engine -> engine.failStart(A, "side"))
        .tell("resize app", engine -> engine.updateContainerResources(app, new Resources(100, 0)))
        .ask("ignore stop", engine -> engine.ignoreStopSignal(A, "app"))
        .ask("react", engine -> engine.react(A, "app"))
        .ask("stop period", engine -> engine.stopPeriod(A, "app"))
        .tell("kill app", engine -> engine.killIfStopping(A, "app"));
  }

  private static ContainerId firstOf(Container container) {
    return new ContainerId(A, SANDBOX + "/" + container.name() + "#1");
  }
}
