package dev.podrace.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.audit.rule.Finding;
import dev.podrace.audit.rule.Observed;
import dev.podrace.spec.release.Profile;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The watch rules raise no false alarm on any recording of a release that has a profile. */
class AuditReleasesIT {
  static List<Recording> recordings() {
    return Recording.profiled();
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void aRecordingShowsNoBugButThoseOfItsOwnReleaseWhateverIsLost(Recording recording) {
    Profile release = Profile.named(recording.release()).orElseThrow();
    List<Observed> watch =
        Watches.read("watch", Watches.join(recording.pods(), recording.events()));
    assertThat(Watches.audit(watch))
        .allMatch(finding -> finding.on(release).severity() == Finding.Severity.KNOWN);
    Random random = new Random(Long.getLong("podrace.seed", 1));
    for (int sample = 0; sample < 30; sample++) {
      assertThat(Watches.audit(watch.stream().filter(each -> random.nextBoolean()).toList()))
          .noneMatch(finding -> finding.on(release).severity() == Finding.Severity.VIOLATION);
    }
  }
}
