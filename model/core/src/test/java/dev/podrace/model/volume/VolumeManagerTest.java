package dev.podrace.model.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.model.Calls;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.controlplane.TurnTaking;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.model.port.VolumeMount;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Concurrency.class)
class VolumeManagerTest {
  private static final PodUid A = new PodUid("a");
  private static final PodUid B = new PodUid("b");
  private static final List<String> DATA = List.of("data");
  private static final VolumeMount STAGED = VolumeMount.staged("data");
  private static final VolumeMount IN_A = VolumeMount.published("data", A);
  private static final VolumeMount IN_B = VolumeMount.published("data", B);

  private final Set<VolumeMount> mounted = new TreeSet<>();
  private final List<PodUid> told = new ArrayList<>();
  private final Calls calls = new Calls();
  private final TurnTaking<VolumeManager> passes =
      new TurnTaking<>(List.of(new ReconcileVolumes()));
  private final VolumeManager manager;

  VolumeManagerTest(Concurrency concurrency) {
    manager =
        new VolumeManager(
            VolumeStates.create(concurrency, VolumeTable.STARTING),
            calls.watch("driver", VolumeDriver.class, new Disks()),
            passes,
            told::add);
  }

  @Test
  void aVolumeIsStagedOnceAndThenPublishedInEachPod() {
    passes.settle(manager);

    assertThat(manager.ensureMounted(A, DATA)).isFalse();
    assertThat(manager.ensureMounted(B, DATA)).isFalse();
    passes.settle(manager);

    assertThat(targetsOf("driver.mount")).containsExactly(STAGED, IN_A, IN_B);
    assertThat(told).containsExactly(A, B);
    assertThat(manager.ensureMounted(A, DATA)).isTrue();
    assertThat(manager.podsWithMounts()).containsExactly(A, B);
  }

  @Test
  void aVolumeIsUnstagedAfterItsLastPodWhateverOtherVolumesStay() {
    manager.ensureMounted(A, DATA);
    manager.ensureMounted(B, DATA);
    manager.ensureMounted(new PodUid("c"), List.of("logs"));
    passes.settle(manager);

    assertThat(manager.ensureUnmounted(A)).isFalse();
    passes.settle(manager);
    assertThat(manager.ensureUnmounted(A)).isTrue();
    assertThat(targetsOf("driver.unmount")).containsExactly(IN_A);
    manager.ensureUnmounted(B);
    passes.settle(manager);

    assertThat(targetsOf("driver.unmount")).containsExactly(IN_A, IN_B, STAGED);
    assertThat(manager.states().snapshot().actual()).containsOnlyKeys(mounted).hasSize(2);
  }

  @Test
  void aFailedMountIsReportedHoldsUpNoOtherAndIsRetried() {
    calls.failIf("driver.mount", arguments -> arguments.contains(STAGED));
    manager.ensureMounted(B, List.of("logs"));
    passes.settle(manager);
    told.clear();

    manager.ensureMounted(A, DATA);
    passes.settle(manager);
    assertThat(told).containsExactly(A);
    assertThatThrownBy(() -> manager.ensureMounted(A, DATA))
        .hasMessage("the driver cannot mount data");
    assertThat(manager.ensureMounted(B, List.of("logs"))).isTrue();
    calls.restore("driver.mount");
    passes.tick(manager);

    assertThat(manager.ensureMounted(A, DATA)).isTrue();
  }

  @Test
  void aMountThatFailedIsUnmountedAllTheSame() {
    calls.failIf("driver.mount", arguments -> arguments.contains(IN_A));
    manager.ensureMounted(A, DATA);
    passes.settle(manager);

    manager.ensureUnmounted(A);
    passes.settle(manager);

    assertThat(targetsOf("driver.unmount")).containsExactly(IN_A, STAGED);
  }

  @Test
  void whatAnEarlierKubeletLeftIsMountedAgainIfAPodHasItAndElseUnmounted() {
    VolumeMount spare = VolumeMount.staged("spare");
    mounted.addAll(List.of(STAGED, IN_A, IN_B, spare));
    calls.failOnce("driver.listMounts");
    passes.settle(manager);
    assertThat(manager.ensureUnmounted(new PodUid("unknown"))).as("nothing is known yet").isFalse();
    manager.ensureUnmounted(B);

    passes.settle(manager);

    assertThat(targetsOf("driver.mount")).containsExactly(STAGED, IN_A);
    assertThat(targetsOf("driver.unmount")).containsExactly(IN_B, spare);
    assertThat(told).contains(new PodUid("unknown"));
  }

  @Test
  void aListingThatFailsIsRetried() {
    mounted.add(STAGED);
    calls.failOnce("driver.listMounts");

    passes.settle(manager);
    passes.tick(manager);

    assertThat(mounted).isEmpty();
  }

  @Test
  void aCallThatIsNoLongerDueIsNotMade() {
    manager.ensureMounted(A, DATA);
    manager.ensureMounted(B, DATA);
    calls.intercept(
        "driver.mount",
        (arguments, real) -> {
          if (arguments.contains(IN_A)) {
            manager.ensureUnmounted(B);
          }
          return real.get();
        });

    passes.settle(manager);

    assertThat(targetsOf("driver.mount")).containsExactly(STAGED, IN_A);
    assertThat(targetsOf("driver.unmount")).isEmpty();
  }

  @Test
  void aPodCannotUseAMountThatIsBeingUnmounted() {
    manager.ensureMounted(A, DATA);
    passes.settle(manager);
    List<Boolean> answers = new ArrayList<>();
    calls.beforeNext("driver.unmount", () -> answers.add(manager.ensureMounted(A, DATA)));

    manager.ensureUnmounted(A);
    passes.settle(manager);

    assertThat(answers).containsExactly(false);
    assertThat(mounted).containsExactly(STAGED, IN_A);
  }

  @Test
  void onlyTheFirstReconstructionCounts() {
    passes.settle(manager);

    manager.states().reconstruct(List.of(STAGED));

    assertThat(manager.states().due()).isEmpty();
  }

  private List<Object> targetsOf(String call) {
    return calls.to(call).stream().map(arguments -> arguments.get(0)).toList();
  }

  private final class Disks implements VolumeDriver {
    @Override
    public void mount(VolumeMount mount) {
      mounted.add(mount);
    }

    @Override
    public void unmount(VolumeMount mount) {
      mounted.remove(mount);
    }

    @Override
    public List<VolumeMount> listMounts() {
      return List.copyOf(mounted);
    }
  }
}
