package dev.podrace.model.volume;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Pass;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.VolumeDriver;
import java.time.Duration;
import java.util.List;

/** Makes the calls that are due. It is the driver's only caller, so no two calls overlap. */
@Pass(name = "volume reconciler", role = Pass.Role.VOLUME_MANAGER)
public record ReconcileVolumes() implements Stage<VolumeManager> {
  private static final Duration RETRY = Duration.ofSeconds(2);

  @Override
  public Stage<VolumeManager> run(VolumeManager manager) {
    if (manager.states().isReconstructed()) {
      return new Operate(manager.states().due());
    }
    try {
      manager.states().reconstruct(manager.driver().listMounts());
    } catch (PortException e) {
      manager.wakeups().wakeWithin(RETRY, this);
      return Stage.done();
    }
    return new Tell(manager.states().pods(), this);
  }

  /** A call that fails holds up no other. */
  private record Operate(List<VolumeOperation> left) implements Stage<VolumeManager> {
    @Override
    public Stage<VolumeManager> run(VolumeManager manager) {
      if (left.isEmpty()) {
        return Stage.done();
      }
      VolumeOperation operation = left.get(0);
      Operate rest = new Operate(Lists.rest(left));
      if (!manager.states().begin(operation)) {
        // What is wanted has changed, so the opposite call may be due.
        manager.wakeups().wake(new ReconcileVolumes());
        return rest;
      }
      boolean succeeded = call(manager.driver(), operation);
      List<PodUid> wanting = manager.states().finish(operation, succeeded);
      // A success may have made another call due.
      manager.wakeups().wakeWithin(succeeded ? Duration.ZERO : RETRY, new ReconcileVolumes());
      return new Tell(succeeded ? operation.mount().pod().stream().toList() : wanting, rest);
    }

    private static boolean call(VolumeDriver driver, VolumeOperation operation) {
      try {
        if (operation.mounting()) {
          driver.mount(operation.mount());
        } else {
          driver.unmount(operation.mount());
        }
        return true;
      } catch (PortException e) {
        return false;
      }
    }
  }

  private record Tell(List<PodUid> pods, Stage<VolumeManager> next)
      implements Stage<VolumeManager> {
    @Override
    public Stage<VolumeManager> run(VolumeManager manager) {
      pods.forEach(manager.settled());
      return next;
    }
  }
}
