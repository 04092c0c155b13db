package dev.podrace.model.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.podrace.model.Runtimes;
import dev.podrace.model.Woken;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InMemoryVolumesTest {
  private static final PodUid POD = Runtimes.UID;

  private final Woken<HostParts> woken = new Woken<>();
  private final InMemoryVolumes volumes = new InMemoryVolumes(Map.of(), woken);

  @Test
  void eachOperationIsBegunOnceAndLastsUntilItIsSettled() {
    assertThat(List.of(mount(), mount())).containsOnly(false);
    assertThat(woken.take()).containsExactly(new HostParts.VolumeOperation(POD));
    volumes.settle(POD);
    assertThat(mount()).isTrue();

    assertThat(volumes.ensureUnmounted(POD)).isFalse();
    assertThat(volumes.snapshot()).containsExactly(entry(POD, VolumeHost.Mount.UNMOUNTING));
    volumes.settle(POD);
    assertThat(volumes.ensureUnmounted(POD)).isTrue();
  }

  private boolean mount() {
    return volumes.ensureMounted(POD, List.of("data"));
  }
}
