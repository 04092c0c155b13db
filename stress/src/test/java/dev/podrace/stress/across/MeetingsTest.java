package dev.podrace.stress.across;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.stress.meeting.Access;
import dev.podrace.stress.meeting.Activity;
import dev.podrace.stress.meeting.Exploration;
import dev.podrace.stress.meeting.Footprints;
import dev.podrace.stress.meeting.Meeting;
import dev.podrace.stress.meeting.WholePasses;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What must hold of the meetings before any thread is started. */
final class MeetingsTest {
  private static final List<String> SIX_PAIRS =
      List.of(
          "relist, set-up",
          "relist, deletion",
          "relist, status",
          "set-up, deletion",
          "set-up, status",
          "deletion, status");

  @Test
  void eachOfTheSixPairsHasStagesThatRace() {
    assertThat(ConflictingStages.ofEachShape(WholePasses.PAIRS))
        .filteredOn(stages -> Exploration.of(stages).endings().size() > 1)
        .map(Meeting::cast)
        .hasSameElementsAs(SIX_PAIRS);
    assertThat(WholePasses.ALL_FOUR.cast()).isEqualTo("relist, set-up, deletion, status");
  }

  @Test
  void aCallConflictsOnlyWithAnotherActivityOnItsPartAndOnlyIfOneOfThemWrites() {
    Activity one = new Activity("one", List.of(), true);
    Activity other = new Activity("other", List.of(), true);
    Access read = new Access("cache", "get");
    Access write = new Access("cache", "set");
    Access elsewhere = new Access("api", "deletePod");
    Footprints footprints = new Footprints();
    Stream.of(read, write, elsewhere).forEach(access -> footprints.noteCall(one, access));
    Stream.of(write, elsewhere).forEach(footprints::noteWrite);
    footprints.noteCall(other, read);

    assertThat(
            Stream.of(read, write, elsewhere).filter(access -> footprints.conflicts(one, access)))
        .containsExactly(write);
    assertThat(footprints.conflicts(other, read)).isTrue();
    assertThat(footprints.conflicts(other, new Access("health", "neverNoted"))).isTrue();
  }
}
