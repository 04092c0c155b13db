package dev.podrace.model.loop;

import static dev.podrace.model.TestNode.APP;
import static dev.podrace.model.TestNode.WEB;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.TestNode;
import dev.podrace.model.pod.HostPort;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Refusal;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.PodDetails;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Admission, and the active deadline that begins with it. */
@Timeout(120)
class AdmittingTest {
  private static final PodSpec LARGE = PodSpec.of(APP.withRequests(new Resources(600, 0)));

  private static final PodDetails ALL_ON_ONE_PORT =
      new PodDetails() {
        @Override
        public List<HostPort> hostPorts(PodUid pod) {
          return List.of(new HostPort(HostPort.ANY_ADDRESS, "TCP", 80));
        }
      };

  @RegisterExtension final TestNode node = new TestNode();

  private final AtomicInteger alreadyActive = new AtomicInteger();

  @BeforeEach
  void describeTheNode() {
    node.settings.podDetails(
        new PodDetails() {
          @Override
          public Duration activeFor(PodUid pod) {
            return ofSeconds(alreadyActive.get());
          }
        });
    node.settings.capacity(new Resources(1_000, 0));
  }

  @Test
  void aPodThatDoesNotFitFailsWithoutRunning() {
    node.create(LARGE);

    Pod refused = node.create(PodManifest.of("second", LARGE));

    assertThat(node.status(refused))
        .isEqualTo(PodStatus.UNREPORTED.withPhase(PodPhase.FAILED, "OutOfcpu"));
    assertThat(node.events(Reason.OUT_OF_CPU, Reason.STARTED))
        .containsExactly("0s Started app", "0s OutOfcpu");
  }

  @Test
  void aPodThatHasEndedHoldsNothing() {
    node.exit(node.create(LARGE.withRestartPolicy(RestartPolicy.NEVER)), "app", 0);

    assertThat(node.status(node.create(PodManifest.of("second", LARGE))).isReady()).isTrue();
  }

  @Test
  void aForceDeletedPodHoldsItsShareUntilItHasStopped() {
    node.script("app", "ignore SIGTERM");
    node.delete(node.create(LARGE), 0);

    assertThat(node.status(node.create(PodManifest.of("early", LARGE))).reason())
        .isEqualTo("OutOfcpu");
    node.pass(2);
    assertThat(node.status(node.create(PodManifest.of("late", LARGE))).isReady()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPodThatIsNotAdoptedYetHoldsItsShareIfItRuns(boolean ended) {
    Pod first = node.create(LARGE.withRestartPolicy(RestartPolicy.NEVER));
    if (ended) {
      node.exit(first, "app", 0);
    }

    node.restart(() -> node.manifests.write(PodManifest.of("etcd", LARGE)));

    node.pass(5);

    assertThat(node.events(Reason.PREEMPTING)).hasSize(ended ? 0 : 1);
    assertThat(node.events(Reason.OUT_OF_CPU)).isEmpty();
  }

  @Test
  void aPodThatAlreadyRunsIsNotJudgedAgain() {
    Pod pod = node.create(LARGE);

    node.restart(() -> node.settings.capacity(Resources.NONE));

    assertThat(node.status(pod).isReady()).isTrue();
  }

  @Test
  void aPodThatTheNodeCannotRunIsRefusedWithTheCause() {
    node.settings
        .capacity(Resources.UNLIMITED)
        .podDetails(
            new PodDetails() {
              @Override
              public Optional<String> unsupported(PodUid pod) {
                return Optional.of("it needs a device");
              }
            });

    assertThat(node.status(node.create(WEB)).reason()).isEqualTo("UnsupportedPodSpec");
    assertThat(node.messages(Reason.UNSUPPORTED)).containsExactly("it needs a device");
  }

  @Test
  void ofTwoPodsInOneListOnlyTheFirstGetsAHostPort() {
    node.settings.capacity(Resources.UNLIMITED).podDetails(ALL_ON_ONE_PORT);
    node.pass(1);
    node.restart(
        () -> {
          node.manifests.write(PodManifest.of("first", WEB));
          node.manifests.write(PodManifest.of("second", WEB));
        });

    assertThat(node.messages(Reason.NODE_PORTS))
        .containsExactly(
            "Predicate NodePorts failed: node(s) didn't have free ports for the requested pod ports");
    assertThat(node.events(Reason.STARTED)).hasSize(1);
  }

  @Test
  void aHostPortIsFreeOnceItsPodHasStopped() {
    node.settings.podDetails(ALL_ON_ONE_PORT);
    node.script("app", "ignore SIGTERM");
    node.delete(node.create(WEB), 0);

    assertThat(node.status(node.create(PodManifest.of("early", WEB))).reason())
        .isEqualTo("NodePorts");
    node.pass(2);
    assertThat(node.status(node.create(PodManifest.of("late", WEB))).isReady()).isTrue();
  }

  @Test
  void aStaticPodTakesOverFromItsOldVersion() {
    node.settings.podDetails(ALL_ON_ONE_PORT);
    node.script("app", "ignore SIGTERM");
    node.manifests.write(PodManifest.of("etcd", LARGE));
    node.pass(1);

    node.manifests.write(PodManifest.of("etcd", LARGE).withLabel("revision", "2"));
    node.pass(60);

    assertThat(node.events(Reason.NODE_PORTS, Reason.OUT_OF_CPU)).isEmpty();
    assertThat(node.events(Reason.STARTED)).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"OS_NOT_SUPPORTED, PodOSNotSupported", "NODE_AFFINITY, OutOfcpu"})
  void ofSeveralReasonsTheKubeletsFirstIsNamed(Reason mismatch, String named) {
    node.settings
        .capacity(Resources.NONE)
        .podDetails(
            new PodDetails() {
              @Override
              public Optional<Refusal> mismatch(PodUid pod) {
                return Optional.of(new Refusal(mismatch, "not here"));
              }
            });

    assertThat(node.status(node.create(LARGE)).reason()).isEqualTo(named);
  }

  @ParameterizedTest
  @CsvSource({"0, 20", "15, 5", "99, 0"})
  void theActiveDeadlineCountsFromThePodsStartTime(int seconds, int end) {
    alreadyActive.set(seconds);

    Pod pod = node.create(WEB.withActiveDeadline(ofSeconds(20)));
    node.pass(20);

    assertThat(node.events(Reason.DEADLINE_EXCEEDED)).containsExactly(end + "s DeadlineExceeded");
    assertThat(node.status(pod))
        .extracting(PodStatus::phase, PodStatus::reason)
        .containsExactly(PodPhase.FAILED, "DeadlineExceeded");
    assertThat(node.running(pod)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"20, 0, 20", "8, 5, 8"})
  void anUpdateRearmsTheDeadlineOnlyIfItChangesIt(int updated, int seconds, int end) {
    Pod pod = node.create(WEB.withActiveDeadline(ofSeconds(20)));
    node.pass(5);
    alreadyActive.set(seconds);
    PodManifest edited =
        pod.manifest().withLabel("edited", "").withSpec(WEB.withActiveDeadline(ofSeconds(updated)));

    node.calls.intercept(
        "api.listPods", (arguments, real) -> List.of(Pod.of(pod.uid(), edited, PodSource.API)));
    node.act(node.kubelet()::poll);
    node.pass(20);

    assertThat(node.events(Reason.DEADLINE_EXCEEDED)).containsExactly(end + "s DeadlineExceeded");
  }

  @Test
  void aPodThatEndedBeforeARestartHoldsNothing() {
    node.exit(node.create(LARGE.withRestartPolicy(RestartPolicy.NEVER)), "app", 0);

    node.restart(() -> node.api.createPod(PodManifest.of("second", LARGE)));

    assertThat(node.events(Reason.OUT_OF_CPU, Reason.STARTED))
        .containsExactly("0s Started app", "0s Started app");
  }

  @Test
  void aRefusalAfterARestartTakesNoContainerStatusBack() {
    Pod pod = node.create(LARGE);

    node.restart(
        () -> {
          node.engine.removeSandbox(node.engine.listSandboxes(Optional.empty()).get(0).id());
          node.settings.capacity(Resources.NONE);
        });

    assertThat(node.status(pod).reason()).isEqualTo("OutOfcpu");
    assertThat(node.app(pod).isTerminated()).isTrue();
  }
}
