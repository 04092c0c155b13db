package dev.podrace.model.volume;

import dev.podrace.model.cell.Cell;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.VolumeMount;
import java.util.List;

/** Keeps the {@link VolumeTable}. Pods share volumes, so it is not split by pod. */
public interface VolumeStates extends Component<VolumeTable> {
  /** Creates a table in this state. */
  static VolumeStates create(Concurrency concurrency, VolumeTable table) {
    return switch (concurrency) {
      case LOCKING -> new LockingVolumeStates(table);
      case LOCK_FREE -> new CellVolumeStates(new Cell<>(table));
    };
  }

  /** Makes the volumes desired for the pod, and returns how far they are. */
  MountState want(PodUid pod, List<String> volumes);

  /** Makes no volume desired for the pod, and says whether it is known to have none mounted. */
  boolean release(PodUid pod);

  /** Returns the pods that want volumes, or wait to be rid of them. */
  List<PodUid> pods();

  /** Says whether what an earlier kubelet left is known. Until then no call is due. */
  boolean isReconstructed();

  /** Takes over what an earlier kubelet left, as uncertain. Only the first call counts. */
  void reconstruct(List<VolumeMount> found);

  /** Returns the calls that can be made now. */
  List<VolumeOperation> due();

  /** Says whether the call is still due, and if so makes its mount uncertain. */
  boolean begin(VolumeOperation operation);

  /** Notes how a call ended, and returns the pods that want its mount. */
  List<PodUid> finish(VolumeOperation operation, boolean succeeded);
}
