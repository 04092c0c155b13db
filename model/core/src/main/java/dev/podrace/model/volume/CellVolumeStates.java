package dev.podrace.model.volume;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.cell.Cell;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.VolumeMount;
import java.util.List;
import java.util.function.UnaryOperator;

final class CellVolumeStates implements VolumeStates {
  private final Cell<VolumeTable> table;

  CellVolumeStates(Cell<VolumeTable> table) {
    this.table = table;
  }

  @Override
  public MountState want(PodUid pod, List<String> volumes) {
    return after(now -> now.wanting(pod, volumes)).stateOf(pod);
  }

  @Override
  public boolean release(PodUid pod) {
    return !after(now -> now.releasing(pod)).desired().containsKey(pod);
  }

  @Override
  public List<PodUid> pods() {
    return List.copyOf(table.get().desired().keySet());
  }

  @Override
  public boolean isReconstructed() {
    return table.get().reconstructed();
  }

  @Override
  public void reconstruct(List<VolumeMount> found) {
    table.update(now -> now.reconstructedFrom(found));
  }

  @Override
  public List<VolumeOperation> due() {
    return table.get().due();
  }

  @Override
  public boolean begin(VolumeOperation operation) {
    return after(now -> now.atStartOf(operation)).isDue(operation);
  }

  @Override
  public List<PodUid> finish(VolumeOperation operation, boolean succeeded) {
    return after(now -> now.atEndOf(operation, succeeded)).podsWanting(operation.mount());
  }

  @Override
  public VolumeTable snapshot() {
    return table.get();
  }

  private VolumeTable after(UnaryOperator<VolumeTable> decision) {
    return requireNonNull(table.update(decision).after());
  }
}
