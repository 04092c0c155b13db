package dev.podrace.cri;

import dev.podrace.cri.wire.Wire;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;

/** The runtime port over CRI. It lists only what carries this node's mark. */
final class CriContainers implements ContainerRuntime {
  private static final Wire.Id AN_ID = Wire.Id.getDefaultInstance();

  /** As in the kubelet, twice the usual: the call includes a pull and the network's set-up. */
  private static final Duration SANDBOX_DEADLINE = CriChannel.DEADLINE.multipliedBy(2);

  private final CriChannel cri;
  private final Inventory inventory;
  private final Specs specs;
  private final Configs configs;
  private final CriImages images;
  private final Stops stops;
  private final Hooks hooks;
  private final ExitWatch exits;
  private volatile Runnable onStopped = () -> {};
  private volatile Consumer<PodUid> onSettled = pod -> {};

  CriContainers(Handlers handlers, Configs configs, CriImages images, ExecutorService threads) {
    this.cri = handlers.cri();
    this.inventory = handlers.inventory();
    this.specs = handlers.specs();
    this.configs = configs;
    this.images = images;
    this.stops = new Stops(cri, threads, () -> onStopped.run(), pod -> onSettled.accept(pod));
    this.hooks = new Hooks(handlers, configs.directories(), threads, pod -> onSettled.accept(pod));
    this.exits = new ExitWatch(inventory, () -> onStopped.run());
  }

  ExitWatch exits() {
    return exits;
  }

  @Override
  public SandboxId runPodSandbox(Pod pod, int attempt) {
    var whole = specs.of(pod.uid());
    Resources requests = pod.spec().requests();
    var config =
        configs
            .sandbox(whole, attempt)
            .putAnnotations(Marks.SOURCE, pod.source().name())
            .putAnnotations(Marks.MILLI_CPU, Long.toString(requests.milliCpu()))
            .putAnnotations(Marks.MEMORY, Long.toString(requests.memoryBytes()))
            .putAnnotations(Marks.HOST_NETWORK, Boolean.toString(pod.spec().hostNetwork()));
    var request = Wire.RunSandbox.newBuilder().setConfig(config).build();
    Wire.Id made = cri.call("RunPodSandbox", request, AN_ID, SANDBOX_DEADLINE);
    specs.keep(pod.uid(), whole);
    return new SandboxId(pod.uid(), made.getId());
  }

  @Override
  public void stopPodSandbox(SandboxId sandbox) {
    cri.callIfPresent("StopPodSandbox", CriChannel.id(sandbox.value()), CriChannel.NOTHING);
  }

  @Override
  public void removePodSandbox(SandboxId sandbox) {
    PodUid pod = sandbox.pod();
    if (listPodSandboxes(pod).stream().allMatch(each -> each.id().equals(sandbox))) {
      // Before the last sandbox, which is all that would remind a restarted node of them.
      configs.directories().removeLogs(pod);
      specs.forget(pod);
      images.forget(pod);
      inventory.forget(pod);
      stops.forget(container -> container.pod().equals(pod));
      hooks.forget(container -> container.pod().equals(pod));
    }
    cri.callIfPresent("RemovePodSandbox", CriChannel.id(sandbox.value()), CriChannel.NOTHING);
  }

  @Override
  public List<SandboxInfo> listPodSandboxes() {
    List<SandboxInfo> all = inventory.sandboxes(Optional.empty());
    all.stream().filter(SandboxInfo::ready).forEach(each -> specs.keep(each.id().pod()));
    return all;
  }

  @Override
  public List<SandboxInfo> listPodSandboxes(PodUid pod) {
    return inventory.sandboxes(Optional.of(pod));
  }

  @Override
  public Optional<SandboxStatus> podSandboxStatus(SandboxId sandbox) {
    return inventory.sandbox(sandbox);
  }

  @Override
  public ContainerId createContainer(SandboxId sandbox, Container container, int attempt) {
    var pod = specs.of(sandbox.pod());
    SandboxStatus home =
        inventory.sandbox(sandbox).orElseThrow(() -> new PortException("the sandbox is gone"));
    var config =
        configs
            .container(pod, container.name(), attempt, home.ip().orElse(""))
            .setImage(CriChannel.id(container.image()))
            .putAnnotations(Marks.IMAGE, container.image())
            .putAnnotations(Marks.SANDBOX, sandbox.value());
    var request =
        Wire.CreateContainer.newBuilder()
            .setSandbox(sandbox.value())
            .setConfig(config)
            .setSandboxConfig(configs.sandbox(pod, home.info().attempt()));
    return inventory.containerId(
        sandbox.pod(), cri.call("CreateContainer", request.build(), AN_ID).getId());
  }

  @Override
  public void startContainer(ContainerId container) {
    cri.call("StartContainer", CriChannel.id(Marks.bare(container)), CriChannel.NOTHING);
    exits.expectExitOf(container);
  }

  @Override
  public boolean beginStopContainer(ContainerId container, Duration gracePeriod) {
    return stops.begin(container, gracePeriod);
  }

  @Override
  public Optional<HookResult> runHook(
      ContainerId container, HookType type, Optional<Duration> timeout) {
    return hooks.run(container, type, timeout);
  }

  @Override
  public void removeContainer(ContainerId container) {
    configs.directories().removePostStart(container);
    inventory
        .container(container)
        .map(ContainerRecord::info)
        .ifPresent(
            info -> configs.directories().removeLog(container.pod(), info.name(), info.attempt()));
    cri.callIfPresent("RemoveContainer", CriChannel.id(Marks.bare(container)), CriChannel.NOTHING);
    inventory.forget(container);
    stops.forget(container::equals);
    hooks.forget(container::equals);
  }

  @Override
  public List<ContainerInfo> listContainers() {
    List<ContainerInfo> all = inventory.containers(Optional.empty());
    all.stream()
        .filter(each -> each.state() == ContainerInfo.State.RUNNING)
        .forEach(each -> exits.expectExitOf(each.id()));
    return all;
  }

  @Override
  public List<ContainerInfo> listContainers(PodUid pod) {
    return inventory.containers(Optional.of(pod));
  }

  @Override
  public Optional<ContainerRecord> containerStatus(ContainerId container) {
    return inventory.container(container);
  }

  @Override
  public void onContainerStopped(Runnable listener) {
    onStopped = listener;
  }

  @Override
  public void onHookEnded(Consumer<PodUid> listener) {
    onSettled = listener;
  }
}
