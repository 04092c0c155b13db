package dev.podrace.junit;

import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.history.HistoryScenario;
import dev.podrace.spec.release.Profile;
import io.fabric8.kubernetes.api.model.Pod;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Every sequence of updates that a watcher of one pod can see, from its creation, on kubelet 1.34.
 * Any update may be skipped, but for the last.
 *
 * <pre>{@code
 * PodHistories.of(pod)
 *     .allow(2, Fault.CRASH, Fault.CLEAN_EXIT)
 *     .watch(JobWatcher::hasFailed)
 *     .always("a job fails only if main does", (failed, truth) -> !failed || truth.exitCode("main").orElse(0) != 0);
 * }</pre>
 *
 * <p>It is immutable. A pod is explored when it is first watched, and once for all tests in a JVM.
 */
public final class PodHistories {
  private final @Nullable PodTemplate template;
  private final Supplier<HistorySource> source;

  private PodHistories(@Nullable PodTemplate template, Supplier<HistorySource> source) {
    this.template = template;
    this.source = source;
  }

  /**
   * Returns the pod's histories with any two {@link Fault}s.
   *
   * @throws IllegalArgumentException if the pod is invalid, or has more than 6 containers
   */
  public static PodHistories of(Pod pod) {
    return of(new PodTemplate(pod), HistoryScenario.USUAL_BUDGET, HistoryScenario.ALL);
  }

  private static PodHistories of(PodTemplate template, int budget, List<Disturbance> disturbances) {
    HistoryScenario scenario =
        new HistoryScenario(template.manifest(), budget, disturbances, Profile.KUBELET_1_34);
    return new PodHistories(template, () -> new ExploredHistories(template, scenario));
  }

  /**
   * Returns the one history that a failed check has saved, to debug or to keep as a regression
   * test.
   *
   * @throws IllegalArgumentException if the file cannot be read, or is not such a history
   */
  public static PodHistories replay(Path file) {
    SavedHistory saved = SavedHistory.read(file);
    return new PodHistories(null, () -> saved);
  }

  /**
   * Returns the histories in which up to {@code budget} faults happen, each of any of these kinds.
   */
  public PodHistories allow(int budget, Fault... faults) {
    if (template == null) {
      throw new IllegalStateException(
          "a replayed history has had its faults: remove the call of allow");
    }
    for (Fault fault : List.of(Fault.API_FAILURE, Fault.CONTROLLER_RESTART)) {
      if (List.of(faults).contains(fault)) {
        throw new IllegalArgumentException(
            fault
                + " is for Interleavings. A watcher makes no call, and its history may begin at any update already");
      }
    }
    return of(template, Fault.checkedBudget(budget, faults), Fault.onNode(List.of(faults)));
  }

  /**
   * Watches with code that judges each update by itself. It is given an object's last version twice
   * if the object goes.
   */
  public <R extends @Nullable Object> Watcher<R> watch(Function<Pod, R> code) {
    return new Watcher<>(source.get(), Code.of(code));
  }

  /**
   * Watches with code that carries a state from update to update, the deletion included.
   *
   * @param initial like every later state, it must be immutable and compare by value, as a record
   *     does
   */
  public <S> Watcher<S> watch(S initial, BiFunction<S, Pod, S> onUpdate) {
    return watch(initial, onUpdate, onUpdate);
  }

  /**
   * Like {@link #watch(Object, BiFunction)}, with other code for the event that the object is gone.
   */
  public <S> Watcher<S> watch(
      S initial, BiFunction<S, Pod, S> onUpdate, BiFunction<S, Pod, S> onDelete) {
    Code<S> code = Code.of(initial, onUpdate, onDelete);
    return new Watcher<>(source.get(), code);
  }

  /**
   * Returns all that limits the histories, a phrase each. A check that passes says nothing beyond
   * them.
   */
  public List<String> bounds() {
    return source.get() instanceof ExploredHistories explored
        ? explored.bounds()
        : List.of("one saved history");
  }
}
