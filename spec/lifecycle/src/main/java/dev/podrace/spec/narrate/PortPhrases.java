package dev.podrace.spec.narrate;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Step;
import dev.podrace.model.memory.HookRun;
import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import dev.podrace.spec.fault.RuntimeOutage;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Words for calls on the node's ports. An empty phrase means that there is nothing to tell. */
record PortPhrases(ExploredNode node, Step step) {
  String tell() {
    return switch (call().target()) {
      case "engine" -> node.isKubelet(step.event().actor()) ? byKubelet() : byMachine();
      case "network" -> onNetwork();
      case "api" -> onApi();
      case "manifests" -> onManifests();
      case "images" -> onImages();
      case "volumes" -> onVolumes();
      case "node" -> onNode();
      case "recorder" -> warning(call().argument(0, PodEvent.class));
      case RuntimeOutage.STATE -> onOutage();
      default -> "";
    };
  }

  private String byKubelet() {
    return switch (call().method()) {
      case "createSandbox" -> "creates a sandbox for the pod";
      case "startSandbox" ->
          "starts " + id() + ", the process that holds the pod's network namespace";
      case "stopSandbox" -> "stops " + id();
      case "removeSandbox", "removeContainer" -> "removes " + id();
      case "createContainer" -> "creates container " + call().argument(1, Container.class).name();
      case "startContainer" -> "starts container " + id();
      case "beginStopContainer" ->
          ifItMatters(
              "tells "
                  + id()
                  + " to stop within "
                  + call().argument(1, Duration.class).toSeconds()
                  + " s");
      case "updateContainerResources" -> "resizes " + id();
      case "runHook" ->
          ifItMatters(
              "runs the " + Words.of(call().argument(1, HookType.class)) + " hook of " + id());
      case "listSandboxes" -> listing("sandboxes", each -> Words.of((SandboxInfo) each));
      case "listContainers" -> listing("containers", each -> Words.of((ContainerInfo) each));
      case "inspectSandbox" ->
          "inspects "
              + id()
              + found(each -> ((SandboxStatus) each).info().ready() ? "running" : "not running");
      case "inspectContainer" ->
          "inspects " + id() + found(each -> Words.of(((ContainerRecord) each).info().state()));
      case "networkNamespace" ->
          step.event().failed() ? "looks up the network namespace of " + id() : "";
      case "probe" ->
          "runs the "
              + Words.of(call().argument(1, ProbeType.class))
              + " probe of "
              + id()
              + answer(passed -> passed.equals(true) ? "it passes" : "it does not pass");
      default -> "";
    };
  }

  private String byMachine() {
    return ifItMatters(
        switch (call().method()) {
          case "exit" -> "container " + argument(1) + " exits with " + argument(2);
          case "runOutOfMemory" ->
              "container " + argument(1) + " runs out of memory, and exits with " + argument(2);
          case "cutOff" -> "container " + argument(1) + " is cut off, with 255";
          case "failStart" -> "container " + argument(1) + " cannot be started";
          case "react" -> "container " + argument(1) + " exits with 0";
          case "killIfStopping" -> "container " + argument(1) + " is killed at its deadline";
          case "ignoreStopSignal" -> "container " + argument(1) + " ignores its stop signal";
          case "endHook" ->
              "the hook of container "
                  + argument(1)
                  + " "
                  + Words.of(call().argument(2, HookRun.Fate.class));
          case "removeContainer", "removeSandbox" ->
              "removes " + id() + " behind the kubelet's back";
          case "stopSandbox" -> "stops " + id();
          case "killSandbox" ->
              "the sandbox's process dies, and its network namespace goes with it";
          case "setProbeResult" ->
              "container "
                  + argument(1)
                  + (argument(3).equals(true) ? " passes" : " starts to fail")
                  + " its "
                  + Words.of(call().argument(2, ProbeType.class))
                  + " check";
          default -> "";
        });
  }

  private String onNode() {
    return ifItMatters(
        switch (call().method()) {
          case "exhaust" -> "the pod uses so much that the node is short of memory";
          case "exceedStorageLimit" -> "the pod exceeds its storage limit";
          case "refuse" ->
              "the node no longer fits the pod: "
                  + call().argument(1, PodEvent.Reason.class).apiName();
          case "setShuttingDown" -> argument(0).equals(true) ? "the node begins to shut down" : "";
          default -> "reads the node's sensors";
        });
  }

  private String onNetwork() {
    String inNothing = argument(1).equals("") ? ", with an empty namespace path" : "";
    return switch (call().method()) {
      case "setUpPod" -> "has the network plug-in set up " + id() + inNothing;
      case "tearDownPod" -> "has the network plug-in tear down " + id();
      default ->
          "asks the network plug-in for the IP of " + id() + inNothing + answer(Object::toString);
    };
  }

  private String onApi() {
    return switch (call().method()) {
      case "createPod" -> "creates pod " + call().argument(0, PodManifest.class).name().name();
      case "createMirrorPod" -> "creates the mirror pod";
      case "patchStatus" ->
          "writes the status to the API: " + Words.of(call().argument(2, PodStatus.class));
      case "patchCondition" ->
          "sets "
              + call().argument(2, PodCondition.class).type()
              + " to "
              + call().argument(2, PodCondition.class).status()
              + Words.because(call().argument(2, PodCondition.class).reason());
      case "updateSpec" -> edit(call().argument(2, PodSpec.class));
      case "removeFinalizer" -> "removes the finalizer " + argument(2);
      case "deletePod" -> deletion();
      case "listPods" -> ifItMatters("lists the API's pods");
      default -> ifItMatters("gets the pod from the API");
    };
  }

  private String edit(PodSpec spec) {
    return "edits the pod: image "
        + spec.containers().get(0).image()
        + spec.activeDeadline().map(limit -> ", deadline " + limit.toSeconds() + " s").orElse("")
        + (spec.requests().milliCpu() > 0 ? ", " + spec.requests().milliCpu() + "m of CPU" : "")
        + (spec.ephemeralContainers().isEmpty() ? "" : ", with an ephemeral container");
  }

  private String deletion() {
    String name = call().argument(0, PodName.class).name();
    boolean mirror = node.pods.stream().noneMatch(pod -> pod.uid().equals(argument(1)));
    String what = (mirror ? "mirror pod " : "pod ") + name;
    if (node.isKubelet(step.event().actor())) {
      return "deletes " + what + " from the API";
    }
    Duration grace = call().argument(2, Duration.class);
    return grace.isZero()
        ? "force-deletes " + what
        : "deletes " + what + ", with " + grace.toSeconds() + " s of grace";
  }

  private String onManifests() {
    return switch (call().method()) {
      case "write" -> written(call().argument(0, PodManifest.class));
      case "remove" ->
          "removes the manifest of static pod " + call().argument(0, PodName.class).name();
      default -> ifItMatters("reads the manifests");
    };
  }

  private static String written(PodManifest manifest) {
    String revision = manifest.labels().get("revision");
    return "writes "
        + (revision == null ? "" : "revision " + revision + " of ")
        + "the manifest of static pod "
        + manifest.name().name();
  }

  private String onImages() {
    return ifItMatters(
        switch (call().method()) {
          case "ensurePulled" -> "begins to pull " + argument(1);
          case "settle" -> "the pull ends";
          case "place" ->
              "the image "
                  + argument(0)
                  + " is "
                  + Words.of(call().argument(1, ImageHost.Whereabouts.class));
          default -> "looks for the image " + argument(0);
        });
  }

  private String onVolumes() {
    return ifItMatters(
        switch (call().method()) {
          case "ensureMounted" -> "begins to mount the volumes";
          case "ensureUnmounted" -> "begins to unmount the volumes";
          case "settle" -> "the mount or unmount ends";
          default -> "lists the mounts";
        });
  }

  private String onOutage() {
    return switch (call().method()) {
      case "compareAndSet" -> "the runtime stops answering";
      case "set" -> "the runtime answers again";
      default -> "";
    };
  }

  private static String warning(PodEvent event) {
    return event.reason().isWarning() ? "records the warning " + event.reason().apiName() : "";
  }

  /** A pod's own listing is a detail of its inspection. */
  private String listing(String what, Function<Object, String> words) {
    String phrase =
        "lists the "
            + what
            + answer(all -> Words.list(((List<?>) all).stream().map(words).toList(), "none"));
    return argument(0).equals(Optional.empty()) ? phrase : ifItMatters(phrase);
  }

  private String found(Function<Object, String> words) {
    return answer(reply -> ((Optional<?>) reply).map(words).orElse("gone"));
  }

  private String answer(Function<Object, String> words) {
    Object reply = step.event().reply();
    return reply == null ? "" : ": " + words.apply(reply);
  }

  private String ifItMatters(String phrase) {
    return step.writes() || step.event().failed() ? phrase : "";
  }

  private String id() {
    return Words.id(argument(0));
  }

  private Object argument(int index) {
    return call().arguments().get(index);
  }

  private Call call() {
    return step.event().call();
  }
}
