package dev.podrace.model.controlplane.installer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RolloutTest {
  private static final NodeStatus A = NodeStatus.at("a", 1);
  private static final NodeStatus B = NodeStatus.at("b", 1);
  private static final Member UP = new Member(Member.Health.READY, 1);
  private static final Member DOWN = new Member(Member.Health.PENDING, 1);
  private static final Rollout.Move WAIT = new Rollout.Wait();

  @Test
  void theUnreadyMemberGoesFirstAndTiesGoToListOrder() {
    assertThat(next(2, A, UP, B, DOWN, null)).isEqualTo(new Rollout.Write(B.targeting(2)));
    assertThat(next(2, A, UP, B, UP, null)).isEqualTo(new Rollout.Write(A.targeting(2)));
    assertThat(next(2, A, DOWN, B, Member.MISSING, null))
        .isEqualTo(new Rollout.Write(B.targeting(2)));
  }

  @Test
  void anUpdatedMemberThatIsDownHoldsTheRollout() {
    Member down = new Member(Member.Health.PENDING, 2);

    assertThat(next(2, NodeStatus.at("a", 2), down, B, UP, null)).isEqualTo(WAIT);
  }

  @Test
  void aTargetIsWithdrawnIfAnotherMemberGoesDownBeforeItsInstallerStarts() {
    assertThat(next(2, A.targeting(2), UP, B, DOWN, null)).isEqualTo(new Rollout.Write(A));
  }

  @Test
  void aNodeIsDoneOnlyWhenItsMemberIsReadyAtTheTarget() {
    Member updated = new Member(Member.Health.READY, 2);

    assertThat(next(2, A.targeting(2), UP, B, UP, PodPhase.SUCCEEDED)).isEqualTo(WAIT);
    assertThat(next(2, A.targeting(2), updated, B, UP, PodPhase.RUNNING)).isEqualTo(WAIT);
    assertThat(next(2, A.targeting(2), updated, B, UP, PodPhase.SUCCEEDED))
        .isEqualTo(new Rollout.Write(NodeStatus.at("a", 2)));
  }

  @Test
  void aFailedRevisionSpreadsNoFurtherAndItsNodeIsRepairedFirst() {
    Member failed = new Member(Member.Health.FAILED, 2);

    assertThat(next(2, A, UP, B.targeting(2), failed, PodPhase.SUCCEEDED))
        .isEqualTo(new Rollout.Write(new NodeStatus("b", 1, 0, 2)));
    NodeStatus marked = new NodeStatus("b", 1, 0, 2);
    assertThat(next(2, A, DOWN, marked, failed, null)).isEqualTo(WAIT);
    assertThat(next(3, A, DOWN, marked, failed, null))
        .isEqualTo(new Rollout.Write(marked.targeting(3)));
  }

  @Test
  void aFailedOrSupersededInstallerPodIsDeleted() {
    Rollout.Move delete = new Rollout.DeleteInstaller();

    assertThat(next(2, A.targeting(2), UP, B, UP, PodPhase.FAILED)).isEqualTo(delete);
    assertThat(next(3, A.targeting(2), UP, B, UP, PodPhase.RUNNING)).isEqualTo(delete);
    assertThat(next(3, A.targeting(2), UP, B, UP, null))
        .isEqualTo(new Rollout.Write(A.targeting(3)));
  }

  @Property(seed = "6")
  void onlyARunningReadyPodIsReady(@ForAll PodPhase phase, @ForAll boolean ready) {
    PodStatus status =
        PodStatus.UNREPORTED
            .withPhase(phase, "")
            .withConditions(List.of(new PodCondition(PodCondition.READY, ready, "")));

    assertThat(Member.healthOf(status) == Member.Health.READY)
        .isEqualTo(phase == PodPhase.RUNNING && ready);
  }

  @Property(seed = "7", tries = 300)
  void whileANodeIsInProgressNoOtherIsTouched(
      @ForAll("members") Member a, @ForAll("members") Member b, @ForAll Optional<PodPhase> pod) {
    Rollout.Move move = next(2, A, a, B.targeting(2), b, pod.orElse(null));

    if (move instanceof Rollout.Write write) {
      assertThat(write.node().node()).isEqualTo("b");
    } else if (move instanceof Rollout.StartInstaller start) {
      assertThat(start.node().node()).isEqualTo("b");
      assertThat(a.isReady() || !b.isReady()).as("b can be spared").isTrue();
    }
  }

  @Test
  void aSupersededInstallerPodThatHasEndedIsLeftAlone() {
    assertThat(next(3, A.targeting(2), UP, B, UP, PodPhase.SUCCEEDED))
        .isEqualTo(new Rollout.Write(A.targeting(3)));
  }

  @Provide
  Arbitrary<Member> members() {
    return Combinators.combine(Arbitraries.of(Member.Health.class), Arbitraries.of(0, 1, 2))
        .as(Member::new);
  }

  private static Rollout.Move next(
      int latest, NodeStatus a, Member onA, NodeStatus b, Member onB, PodPhase installerPod) {
    return new Rollout(
            new OperatorStatus(1, latest, List.of(a, b)),
            Map.of("a", onA, "b", onB),
            Optional.ofNullable(installerPod))
        .next();
  }
}
