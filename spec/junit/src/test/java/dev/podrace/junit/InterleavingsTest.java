package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class InterleavingsTest {
  private static final Pod OLD = Pods.plain("old");
  private static final Pod NEW = Pods.plain("new");

  @Test
  void aControllerThatSurgesKeepsAPodUpThroughFailuresAndRestarts() {
    List<String> bounds =
        replacing(InterleavingsTest::surge)
            .allow(2, Fault.API_FAILURE, Fault.CONTROLLER_RESTART)
            .check();

    assertThat(bounds).anyMatch(bound -> bound.contains("CONTROLLER_RESTART"));
  }

  @Test
  void aFailedCallIsRetriedHoweverItIsWrapped() {
    for (Function<RuntimeException, RuntimeException> wrap :
        List.<Function<RuntimeException, RuntimeException>>of(
            e -> new IllegalStateException("outer", new IOException("inner", e)),
            e -> new IllegalStateException("cannot list: " + e.getMessage()))) {
      listing(wrap).check();
    }
    assertThatThrownBy(listing(e -> new NullPointerException("a bug"))::check)
        .hasMessageContainingAll("the controller throws nothing", "a bug");
  }

  private static Interleavings listing(Function<RuntimeException, RuntimeException> wrap) {
    return Interleavings.of(OLD)
        .allow(1, Fault.API_FAILURE)
        .controller(
            cluster -> {
              try {
                cluster.livePods();
              } catch (KubernetesClientException e) {
                throw wrap.apply(e);
              }
            })
        .always("any", pods -> true);
  }

  @Test
  void theCacheHasNoOrderButTheServersListHas() {
    Function<Function<Cluster, List<Pod>>, Interleavings> trusting =
        list ->
            Interleavings.of(OLD, NEW)
                .controller(
                    cluster -> assertThat(name(list.apply(cluster).get(0))).isEqualTo("new"))
                .always("any", pods -> true);

    assertThatThrownBy(trusting.apply(Cluster::cachedPods)::check)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("a cache has no order");
    assertThat(trusting.apply(Cluster::livePods).check())
        .anyMatch(bound -> bound.contains("in no other order"));
  }

  @Test
  void aBrokenRuleComesWithItsRun() {
    Interleavings hasty =
        replacing(
            cluster -> {
              if (find(cluster, "new").isEmpty()) {
                cluster.create(NEW);
                cluster.delete(OLD);
              }
            });

    assertThatThrownBy(hasty::check)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "Broken: one is up",
            "controller: finds in its cache: old-1 Running, Ready",
            "controller: creates pod new",
            "controller: deletes pod old");
  }

  @Test
  void theCacheLagsBehindTheControllersOwnWrites() {
    Pod second = Pods.plain("second");
    Interleavings scaler =
        Interleavings.of(OLD)
            .mayCreate(NEW, second)
            .controller(
                cluster -> {
                  if (cluster.cachedPods().size() < 2) {
                    cluster.create(cluster.livePods().size() < 2 ? NEW : second);
                  }
                })
            .always("at most two", pods -> pods.size() <= 2);

    assertThatThrownBy(scaler::check)
        .hasMessageContainingAll("Broken: at most two", "creates pod second");
  }

  @ParameterizedTest
  @EnumSource(names = {"API_FAILURE", "CONTROLLER_RESTART"})
  void aPassThatCannotResumeIsCaught(Fault fault) {
    Supplier<Interleavings> forgetful =
        () ->
            Interleavings.of(OLD)
                .mayCreate(NEW)
                .controller(
                    cluster -> {
                      if (cluster.livePods().stream()
                          .anyMatch(
                              pod ->
                                  name(pod).equals("old")
                                      && pod.getMetadata().getDeletionTimestamp() == null)) {
                        cluster.delete(OLD);
                        cluster.create(NEW);
                      }
                    })
                .eventually("replaced", InterleavingsTest::isReplaced);

    forgetful.get().check();
    assertThatThrownBy(forgetful.get().allow(1, fault)::check)
        .hasMessageContainingAll("Broken: replaced", "nothing more happens");
  }

  @Test
  void aControllerCanOpenAGateAndReleaseAFinalizer() {
    Pod held =
        new PodBuilder(OLD)
            .editMetadata()
            .withFinalizers("example/hold")
            .endMetadata()
            .editSpec()
            .addNewReadinessGate("example/gate")
            .endSpec()
            .build();

    Interleavings.of(held)
        .allow(1, Fault.DELETION)
        .controller(
            cluster ->
                cluster
                    .cachedPods()
                    .forEach(
                        pod -> {
                          if (pod.getMetadata().getDeletionTimestamp() != null) {
                            cluster.removeFinalizer(pod, "example/hold");
                          } else {
                            cluster.setCondition(pod, "example/gate", true);
                          }
                        }))
        .eventually("ready or gone", pods -> pods.stream().allMatch(Pods::isReady))
        .check();
  }

  @Test
  void aDeletionThatFindsNothingDoesNotUseUpACreation() {
    Interleavings.of(OLD)
        .mayCreate(NEW)
        .allow(1, Fault.DELETION)
        .controller(
            cluster -> {
              if (cluster.livePods().stream()
                  .anyMatch(
                      pod ->
                          name(pod).equals("old")
                              && pod.getMetadata().getDeletionTimestamp() != null)) {
                cluster.create(NEW);
              }
            })
        .always("at most two", pods -> pods.size() <= 2)
        .check();
  }

  @Test
  void anExtensionAddsToTheSameModel() {
    Interleavings extended =
        replacing(InterleavingsTest::surge)
            .extend(
                controller -> {
                  var runs = controller.model().register("runs", 0);
                  controller.pass("counter", () -> runs.proxy().set(1)).startsWoken();
                  controller
                      .model()
                      .always("the counter never runs", state -> state.get(runs) == 0);
                });

    assertThatThrownBy(extended::check).hasMessageContaining("Broken: the counter never runs");
  }

  @Test
  void whatCannotBeCheckedSaysWhatToDo() {
    assertThatThrownBy(replacing(cluster -> cluster.create(Pods.plain("other")))::check)
        .hasMessageContaining("give it to mayCreate");
    Pod annotated =
        new PodBuilder(NEW).editMetadata().addToAnnotations("a", "b").endMetadata().build();
    assertThatThrownBy(replacing(cluster -> cluster.create(annotated))::check)
        .hasMessageContaining("equals none that was declared");
    assertThatThrownBy(
            replacing(
                    cluster ->
                        CompletableFuture.runAsync(
                                () -> cluster.delete(OLD), task -> new Thread(task).start())
                            .exceptionally(lost -> null)
                            .join())
                ::check)
        .hasMessageContaining("from another thread");
    assertThatThrownBy(Interleavings.of(OLD)::check).hasMessageContaining("nothing to check");
    assertThatThrownBy(
            Interleavings.of()
                    .mayCreate(NEW)
                    .controller(
                        cluster ->
                            find(cluster, "new")
                                .ifPresentOrElse(cluster::delete, () -> cluster.create(NEW)))
                    .always("any", pods -> true)
                ::check)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("can be created once");
  }

  private static Interleavings replacing(Consumer<Cluster> pass) {
    return Interleavings.of(OLD)
        .mayCreate(NEW)
        .controller(pass)
        .always(
            "one is up",
            pods ->
                pods.stream()
                    .anyMatch(
                        pod ->
                            Pods.isReady(pod) && pod.getMetadata().getDeletionTimestamp() == null))
        .eventually("replaced", InterleavingsTest::isReplaced);
  }

  private static void surge(Cluster cluster) {
    Optional<Pod> replacement = find(cluster, "new");
    if (replacement.isEmpty()) {
      cluster.create(NEW);
    } else if (Pods.isReady(replacement.get())) {
      find(cluster, "old").ifPresent(cluster::delete);
    }
  }

  private static boolean isReplaced(List<Pod> pods) {
    return pods.stream().map(InterleavingsTest::name).toList().equals(List.of("new"));
  }

  private static Optional<Pod> find(Cluster cluster, String name) {
    return cluster.cachedPods().stream().filter(pod -> name(pod).equals(name)).findAny();
  }

  private static String name(Pod pod) {
    return pod.getMetadata().getName();
  }
}
