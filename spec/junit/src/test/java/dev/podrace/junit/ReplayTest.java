package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.podrace.junit.internal.pod.Secrets;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a failure leaves behind holds no secret, and gives the same verdict on any later day. */
class ReplayTest {
  private static final Pod POD =
      new KubernetesSerialization()
          .unmarshal(
              """
              apiVersion: v1
              kind: Pod
              metadata:
                name: job
                labels: {app: batch}
                annotations:
                  kubectl.kubernetes.io/last-applied-configuration: '{"value":"SECRET-1"}'
                  name: SECRET-2
                  example/phrase: opensesame
                  example/role: primary
              spec:
                restartPolicy: Never
                futureField: {token: SECRET-3}
                volumes: [{name: disk, csi: {driver: disks, volumeAttributes: {name: SECRET-4}}}]
                containers:
                - name: main
                  image: app:1
                  command: [run, --key=SECRET-5]
                  args: [SECRET-6]
                  env: [{name: TOKEN, value: SECRET-7}]
                  lifecycle: {preStop: {exec: {command: [SECRET-8]}}}
                  readinessProbe:
                    httpGet: {port: 80, path: /?key=SECRET-9, httpHeaders: [{name: Key, value: SECRET-10}]}
              """,
              Pod.class);
  private static final PodHistories JOB = PodHistories.of(POD).allow(1, Fault.CRASH);

  @TempDir Path folder;

  @Test
  void noSecretIsInAFileOrAMessage() throws IOException {
    Throwable said =
        catchThrowable(() -> JOB.watch(pod -> pod).always("never", (pod, truth) -> false));
    Throwable thrown =
        failureOf(
            JOB,
            pod -> {
              throw new IllegalArgumentException("cannot handle " + pod);
            });
    Throwable controlled =
        catchThrowable(
            Interleavings.of(POD)
                    .controller(cluster -> assertThat(cluster.cachedPods()).isEmpty())
                    .always("any", pods -> true)
                ::check);

    for (Throwable failure : new Throwable[] {said, thrown, controlled}) {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      assertThat(trace.toString())
          .contains("TOKEN", "(withheld)")
          .doesNotContain("SECRET", "opensesame");
    }
    assertThat(Files.readString(fileOf(said)))
        .contains("TOKEN", "batch")
        .doesNotContain("SECRET", "opensesame", "primary");
  }

  @ParameterizedTest
  @CsvSource({
    "--password=hunter2go, hunter2go",
    "db://me:s3!x#9%q@host, s3!x#9%q",
    "pin 4711, 4711",
    "ghp0123456789, ghp012",
    "user:opensesame, OPENSESAME"
  })
  void noPartOfASecretIsInAMessage(String secret, String part) {
    Pod pod =
        new PodBuilder(Pods.job())
            .editSpec()
            .editFirstContainer()
            .withArgs(secret, "while main")
            .endContainer()
            .endSpec()
            .build();

    assertThat(new Secrets(List.of(pod)).withheldFrom("main cannot parse \"" + part + "\"."))
        .isEqualTo("main cannot parse \"(withheld)\".");
  }

  @Test
  void aSecretThatTheCodeHasSplitIsWithheldFromItsWordsAlone() {
    Pod pod =
        new PodBuilder(Pods.job())
            .editSpec()
            .editFirstContainer()
            .withArgs("--key=SECRET", "while code")
            .endContainer()
            .endSpec()
            .build();
    Function<Pod, String> key =
        seen -> seen.getSpec().getContainers().get(0).getArgs().get(0).substring(6);
    PodHistories histories = PodHistories.of(pod).allow(1, Fault.CRASH);

    assertThatThrownBy(() -> histories.watch(key).always("never", (says, truth) -> false))
        .hasMessageContaining("The code says (withheld), while in truth");
    StringWriter trace = new StringWriter();
    failureOf(histories, seen -> Integer.parseInt(key.apply(seen)) > 0)
        .printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString()).contains("NumberFormatException").doesNotContain("SECRET");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyItsOwnerCanReadTheFile() throws IOException {
    Path file = fileOf(failureOf(JOB, pod -> true));

    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aSettingThatTheFailureDependsOnIsKept() throws IOException {
    Function<Pod, Boolean> code =
        pod -> "primary".equals(pod.getMetadata().getAnnotations().get("example/role"));
    Path file = fileOf(failureOf(JOB, code));

    assertThat(failureOf(PodHistories.replay(file), code)).isInstanceOf(AssertionError.class);
    assertThat(Files.readString(file)).doesNotContain("SECRET", "opensesame");
  }

  @Test
  void aFailureThatDependsOnASecretReplaysOnlyWithThePod() {
    Function<Pod, Boolean> code =
        pod -> pod.getSpec().getContainers().get(0).getEnv().get(0).getValue().endsWith("7");
    Throwable failure = failureOf(JOB, code);

    assertThat(failure).hasMessageEndingWith("\"), pod)");
    assertThatThrownBy(() -> PodHistories.replay(fileOf(failure)))
        .hasMessageContainingAll("no verdict", "replay(file, pod)");
    assertThat(failureOf(PodHistories.replay(fileOf(failure), POD), code))
        .hasMessage(failure.getMessage());
  }

  @Test
  void aHistoryHasTheSameAgesDaysLater() throws IOException {
    Function<Pod, Boolean> code = pod -> Times.CREATION.isOld(pod) && Times.FINISHED.isFresh(pod);
    String aWeekOld =
        Pattern.compile("\\d{4}-[\\d-]+T[\\d:]+Z")
            .matcher(Files.readString(fileOf(failureOf(JOB, code))))
            .replaceAll(time -> Instant.parse(time.group()).minus(Duration.ofDays(7)).toString());
    PodHistories replay =
        PodHistories.replay(Files.writeString(folder.resolve("old.json"), aWeekOld));

    assertThat(failureOf(replay, code)).hasMessageContaining("The code says true");
  }

  @Test
  void aHistoryOfTheFirstReleaseIsFreshAndHasVersions() {
    PodHistories.replay(Path.of("src/test/resources/history-version-1.json"))
        .watch(0L, (last, pod) -> Long.parseLong(pod.getMetadata().getResourceVersion()) - last)
        .always("it grows", (growth, truth) -> growth > 0)
        .always("it is fresh", (any, truth) -> Times.CREATION.isFresh(truth.pod()))
        .always(
            "it has been",
            (any, truth) -> !Times.CREATION.of(truth.pod()).orElseThrow().isAfter(Instant.now()));
  }

  @Test
  void aRuleWithNothingToJudgeGetsNoVerdictUnlessItFollowsOneThatHad() {
    PodHistories replay = PodHistories.replay(fileOf(failureOf(JOB, pod -> true)));

    assertThatThrownBy(() -> replay.watch(Pods::phase).atRest("rule", (phase, truth) -> false))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("'rule' had nothing to judge");
    replay
        .watch(Pods::phase)
        .always("mended", (phase, truth) -> true)
        .atRest("rule", (phase, truth) -> false);
  }

  private static Throwable failureOf(PodHistories histories, Function<Pod, Boolean> code) {
    return catchThrowable(() -> histories.watch(code).always("never", (says, truth) -> !says));
  }

  private static Path fileOf(Throwable failure) {
    return Path.of(failure.toString().replaceAll("(?s).*Path.of\\(\"(.*)\".*", "$1"));
  }
}
