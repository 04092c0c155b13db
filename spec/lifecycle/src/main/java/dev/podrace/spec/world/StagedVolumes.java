package dev.podrace.spec.world;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.Step;
import dev.podrace.model.assembly.Parts;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.model.port.VolumeMount;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.volume.ReconcileVolumes;
import dev.podrace.model.volume.VolumeManager;
import dev.podrace.model.volume.VolumeStates;
import dev.podrace.model.volume.VolumeTable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The shipped volume manager as part of a node, over a driver whose mounts are a list. */
public final class StagedVolumes {
  public final Shared<VolumeDriver, List<VolumeMount>> driver;
  public final Shared<VolumeStates, VolumeTable> states;

  private final ExploredNode node;
  private final ExplorerDriver<VolumeManager> passes;

  /**
   * Like a bind mount, a publish succeeds on a volume that is not staged, and gives an empty
   * directory.
   */
  private static final class Disk implements VolumeDriver {
    private final Set<VolumeMount> mounts;

    Disk(List<VolumeMount> mounts) {
      this.mounts = new TreeSet<>(mounts);
    }

    @Override
    public void mount(VolumeMount mount) {
      mounts.add(mount);
    }

    @Override
    public void unmount(VolumeMount mount) {
      mounts.remove(mount);
    }

    @Override
    public List<VolumeMount> listMounts() {
      return List.copyOf(mounts);
    }
  }

  public StagedVolumes(ExploredNode node) {
    this.node = node;
    this.driver =
        node.model.share(
            "volume driver",
            VolumeDriver.class,
            List.<VolumeMount>of(),
            Disk::new,
            Disk::listMounts);
    this.states = node.share(Parts.VOLUME_STATES);
    this.passes = new ExplorerDriver<>(node.model, Cast.VOLUMES, node.cast::actorFor);
    passes.actorOf(new ReconcileVolumes()).orElseThrow().startsWoken();
    node.narrate(driver.name(), StagedVolumes::onDriver);
    node.narrate(states.name(), StagedVolumes::onStates);
    node.describe(
        state ->
            "volumes: "
                + Words.list(
                    state.get(driver).stream().map(StagedVolumes::words).toList(),
                    "nothing is mounted"));
  }

  /** Returns the port that the kubelet is handed. */
  Volumes assemble() {
    VolumeManager manager = node.volumeManager(driver.proxy(), passes, node.kubeletDriver);
    passes.hand(manager);
    return manager;
  }

  private static String onDriver(Step step) {
    Call call = step.event().call();
    if (call.method().equals("listMounts")) {
      return step.event().reply() instanceof List<?> found && !found.isEmpty()
          ? "looks for what an earlier kubelet left mounted"
          : "";
    }
    VolumeMount mount = call.argument(0, VolumeMount.class);
    return (call.method().equals("mount") ? "" : "un")
        + mount
            .pod()
            .map(pod -> "publishes volume " + mount.volume() + " in " + pod)
            .orElse("stages volume " + mount.volume());
  }

  private static String onStates(Step step) {
    return switch (step.event().call().method()) {
      case "want" -> step.writes() ? "asks for the pod's volumes" : "";
      case "release" ->
          Boolean.TRUE.equals(step.event().reply())
              ? "finds no volume of the pod mounted"
              : step.writes() ? "gives up the pod's volumes" : "";
      default -> "";
    };
  }

  private static String words(VolumeMount mount) {
    return mount.volume() + mount.pod().map(pod -> " published in " + pod).orElse(" staged");
  }
}
