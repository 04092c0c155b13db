package dev.podrace.junit;

import static dev.podrace.junit.UnfitCodeTest.assertRefused;
import static dev.podrace.junit.UnfitCodeTest.check;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.server.mock.EnableKubernetesMockClient;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code that waits takes some seconds to be refused. */
@EnableKubernetesMockClient(crud = true, https = false)
class WaitingCodeIT {
  @SuppressWarnings("NullAway.Init") // The extension sets it.
  KubernetesClient client;

  @ParameterizedTest
  @ValueSource(ints = {1, 60_000})
  void aLoopThatPollsWithASleepIsRefused(int millis) {
    assertRefused(
        () ->
            check(
                cluster -> {
                  while (!cluster.cachedPods().isEmpty()) {
                    sleep(millis);
                  }
                }),
        "sleep");
  }

  @Test
  void soIsOneThatMakesNoCall() {
    AtomicBoolean done = new AtomicBoolean();
    Runnable poll =
        () -> {
          while (!done.get()) {
            sleep(10);
          }
        };

    assertRefused(
        () -> check(cluster -> poll.run()),
        "sleeps, as in a loop that polls, at WaitingCodeIT.java");
    assertRefused(
        () ->
            PodHistories.of(Pods.job())
                .allow(0)
                .watch(
                    pod -> {
                      poll.run();
                      return true;
                    })
                .always("any", (any, truth) -> true),
        "sleeps");
    done.set(true);
  }

  @Test
  void soIsOneThatSpins() {
    AtomicBoolean done = new AtomicBoolean();

    assertRefused(
        () ->
            check(
                cluster -> {
                  while (!done.get()) {
                    Thread.onSpinWait();
                  }
                }),
        "has not returned");
    done.set(true);
  }

  @Test
  void aShortPauseAfterAFailedCallIsNot() {
    Interleavings.of(Pods.job())
        .allow(1, Fault.API_FAILURE)
        .controller(
            cluster -> {
              try {
                cluster.livePods();
              } catch (KubernetesClientException e) {
                sleep(20);
                cluster.livePods();
              }
            })
        .always("any", pods -> true)
        .check();
  }

  @Test
  void aClientOfItsOwnIsRefusedWithOrWithoutOurs() {
    assertRefused(() -> check(cluster -> client.pods().list()), "client of its own");
    assertRefused(
        () -> check(cluster -> cluster.cachedPods().forEach(pod -> client.resource(pod).delete())),
        "client of its own");
    check(cluster -> client.getKubernetesSerialization().asJson(cluster.cachedPods()));
  }

  private static void sleep(int millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      // As careless code does, it goes on.
    }
  }
}
