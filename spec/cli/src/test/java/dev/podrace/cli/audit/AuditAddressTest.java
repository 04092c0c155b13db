package dev.podrace.cli.audit;

import static dev.podrace.cli.audit.Watches.set;
import static dev.podrace.cli.audit.Watches.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.audit.rule.Observed;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Two pods of one recording, given one IP. Both are deleted from line 10 on, about 20 s after they
 * start.
 */
class AuditAddressTest {
  private final List<ObjectNode> pods = Recording.current("restart-ready-pod").pods();

  private void shareAnAddressFor(int moreSeconds) {
    set(pods, 1, pods.size(), "status/podIP", "'10.0.0.1'");
    Watches.delay(pods, 10, pods.size(), moreSeconds);
  }

  @Test
  void anAddressSharedForLongIsFoundOnce() {
    shareAnAddressFor(100);

    assertThat(verdicts(pods)).containsExactly("violation address-has-one-pod pods:11");
  }

  @Test
  void theExitsAloneProveHowLongBothRan() {
    shareAnAddressFor(100);
    pods.subList(9, 13).clear();

    assertThat(verdicts(pods)).containsExactly("violation address-has-one-pod pods:11");
  }

  @Test
  void aShortOverlapIsAStatusThatLags() {
    shareAnAddressFor(0);

    assertThat(verdicts(pods)).isEmpty();
  }

  @Test
  void podsOnTheHostNetworkShareTheirNodesAddress() {
    shareAnAddressFor(100);
    set(pods, 1, pods.size(), "spec/hostNetwork", "true");

    assertThat(verdicts(pods)).isEmpty();
  }

  @Test
  void aPodThatFallsSilentMayHaveEndedUnseen() {
    shareAnAddressFor(100);
    pods.subList(3, pods.size()).removeIf(this::isFirstPod);

    assertThat(verdicts(pods)).isEmpty();
  }

  @Test
  void theStatusOfAPodOnALostNodeProvesNothing() {
    shareAnAddressFor(100);
    set(pods, 10, "status/conditions/Ready/status", "'False'");

    assertThat(verdicts(pods.subList(0, 11))).isEmpty();
  }

  @Test
  void twoFilesMayBeOfTwoClusters() {
    shareAnAddressFor(100);
    List<Observed> one = Watches.read("one", pods);
    List<Observed> other = Watches.read("other", pods);

    List<Observed> sideBySide =
        IntStream.range(0, pods.size())
            .mapToObj(at -> (isFirstPod(pods.get(at)) ? one : other).get(at))
            .toList();

    assertThat(Watches.audit(sideBySide)).isEmpty();
  }

  private boolean isFirstPod(ObjectNode update) {
    return update.at("/object/metadata/uid").equals(pods.get(0).at("/object/metadata/uid"));
  }
}
