package dev.podrace.model.mirror;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Concurrency.class)
class StaticPodSlotsTest {
  private static final PodName NAME = PodName.of("etcd");
  private static final PodUid A = new PodUid("a");
  private static final PodUid B = new PodUid("b");
  private static final PodUid C = new PodUid("c");

  private final StaticPodSlots slots;

  StaticPodSlotsTest(Concurrency concurrency) {
    slots = StaticPodSlots.create(concurrency, Map.of());
  }

  @Test
  void onlyTheFirstToArriveMayStart() {
    Stream.of(B, A, B).forEach(uid -> slots.enqueue(NAME, uid));

    assertThat(slots.snapshot()).containsExactly(entry(NAME, List.of(B, A)));
    assertThat(Stream.of(A, B, C).filter(uid -> slots.mayStart(NAME, uid))).containsExactly(B);
    assertThat(slots.mayStart(PodName.of("other"), B)).isFalse();
  }

  @Test
  void onlyTheReleaseOfTheHeadBringsAnotherOn() {
    Stream.of(A, B, C).forEach(uid -> slots.enqueue(NAME, uid));

    assertThat(slots.release(NAME, B)).isEmpty();
    assertThat(slots.release(NAME, A)).contains(C);
    assertThat(slots.release(NAME, C)).isEmpty();
    assertThat(slots.snapshot()).isEmpty();
  }
}
