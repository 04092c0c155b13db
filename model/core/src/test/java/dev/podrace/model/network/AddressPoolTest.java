package dev.podrace.model.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.SandboxId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class AddressPoolTest {
  private static final int SIZE = 4;

  /**
   * Each number names a sandbox, which releases its address if it has one and else asks for one.
   */
  @Property(seed = "3", tries = 300)
  void givesOutTheLowestFreeAddress(
      @ForAll Concurrency concurrency, @ForAll List<@IntRange(max = 6) Integer> turns) {
    AddressPool pool = AddressPool.create(concurrency, Leases.ofSize(SIZE));
    Map<SandboxId, Integer> expected = new HashMap<>();
    for (int turn : turns) {
      SandboxId sandbox = new SandboxId(new PodUid("pod"), "sandbox-" + turn);
      if (expected.remove(sandbox) != null) {
        pool.release(sandbox);
      } else {
        Optional<Integer> lowest =
            IntStream.range(0, SIZE)
                .boxed()
                .filter(each -> !expected.containsValue(each))
                .findFirst();
        lowest.ifPresent(address -> expected.put(sandbox, address));
        assertThat(pool.allocate(sandbox)).isEqualTo(lowest).isEqualTo(pool.allocate(sandbox));
      }
      assertThat(pool.lookUp(sandbox)).isEqualTo(Optional.ofNullable(expected.get(sandbox)));
    }
    assertThat(pool.snapshot().held()).isEqualTo(expected);
  }

  @Test
  void leasesAreEqualWhateverTheirHistory() {
    SandboxId a = new SandboxId(new PodUid("pod"), "a");
    SandboxId b = new SandboxId(new PodUid("pod"), "b");
    Leases direct = Leases.ofSize(SIZE).grantedTo(a);

    assertThat(direct.grantedTo(b).releasedBy(b).releasedBy(b))
        .isEqualTo(direct)
        .hasSameHashCodeAs(direct)
        .hasToString("{a=0}");
    assertThat(List.of(direct.grantedTo(b), Leases.ofSize(SIZE + 1).grantedTo(a)))
        .allSatisfy(
            other -> assertThat(other).isNotEqualTo(direct).doesNotHaveSameHashCodeAs(direct));
  }
}
