package dev.podrace.model.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ListingDiffTest {
  @Property(seed = "4", tries = 500)
  void findsExactlyThePodsWhoseOwnEntriesDiffer(
      @ForAll @Size(max = 3) List<@IntRange(max = 5) Integer> start,
      @ForAll @Size(max = 4) List<@IntRange(max = 5) Integer> oldMiddle,
      @ForAll @Size(max = 4) List<@IntRange(max = 5) Integer> newMiddle,
      @ForAll @Size(max = 3) List<@IntRange(max = 5) Integer> end) {
    List<Integer> old = Lists.concat(start, Lists.concat(oldMiddle, end));
    List<Integer> latest = Lists.concat(start, Lists.concat(newMiddle, end));

    assertThat(ListingDiff.between(old, latest, ListingDiffTest::podOf))
        .isEqualTo(
            Stream.of(0, 1, 2)
                .map(ListingDiffTest::podOf)
                .filter(pod -> !entriesOf(pod, old).equals(entriesOf(pod, latest)))
                .toList());
  }

  private static PodUid podOf(int entry) {
    return new PodUid("pod-" + entry % 3);
  }

  private static List<Integer> entriesOf(PodUid pod, List<Integer> listing) {
    return listing.stream().filter(entry -> podOf(entry).equals(pod)).toList();
  }
}
