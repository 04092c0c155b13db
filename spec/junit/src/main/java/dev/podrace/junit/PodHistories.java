package dev.podrace.junit;

import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.spec.history.HistoryScenario;
import dev.podrace.spec.scenario.Ladder;
import io.fabric8.kubernetes.api.model.Pod;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Every sequence of updates that a watcher of one pod can see within the {@link #bounds}, from the
 * pod's creation, on kubelet 1.34 unless it is {@linkplain #kubelet told otherwise}. Any update may
 * be skipped, but for the last. The pod's times follow the real clock: it may be fresh, or days old
 * up to any update.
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
  private final List<Budget> allowed;
  private final boolean narrowed;
  private final KubeletRelease release;
  private final Supplier<HistorySource> source;

  private PodHistories(
      @Nullable PodTemplate template,
      List<Budget> allowed,
      boolean narrowed,
      KubeletRelease release,
      Supplier<HistorySource> source) {
    this.template = template;
    this.allowed = allowed;
    this.narrowed = narrowed;
    this.release = release;
    this.source = source;
  }

  /**
   * Returns the pod's histories with any two {@link Fault}s, or with one if the pod is too large
   * for two. The {@link #bounds} say which.
   *
   * @throws IllegalArgumentException if the pod is invalid, or has more than 32 containers
   */
  public static PodHistories of(Pod pod) {
    return of(new PodTemplate(pod), List.of(), /* narrowed= */ false, KubeletRelease.DEFAULT);
  }

  private static PodHistories of(
      PodTemplate template, List<Budget> allowed, boolean narrowed, KubeletRelease release) {
    List<HistoryScenario.Budget> budgets =
        allowed.stream()
            .map(each -> new HistoryScenario.Budget(each.times(), Fault.onNode(each.faults())))
            .toList();
    HistoryScenario scenario =
        new HistoryScenario(template.manifest(), template.exposure(), budgets, release.profile);
    return new PodHistories(
        template,
        allowed,
        narrowed,
        release,
        () ->
            narrowed
                ? ExploredHistories.exactly(template, scenario)
                : ExploredHistories.largest(template, release.profile, Ladder.WORK));
  }

  /**
   * Returns the one history that a failed check has saved, to debug or to keep as a regression
   * test. Its pod is as old now as it was then.
   *
   * <p>The file may also be what {@code kubectl get pods --watch} has printed, as JSON or YAML.
   * Each pod in it is then a history that has just ended, and the {@link Truth} is what its
   * statuses show.
   *
   * @throws IllegalArgumentException if the file cannot be read, or is neither
   * @throws IllegalStateException if the failure depends on a value that the file withholds
   */
  public static PodHistories replay(Path file) {
    return replay(
        HistoryFile.isSaved(file)
            ? HistoryFile.read(file, Optional.empty())
            : RecordedWatch.read(file, Optional.empty()));
  }

  /**
   * Like {@link #replay(Path)}, for the pods of a real watch that have this name, "namespace/name"
   * or UID.
   */
  public static PodHistories replay(Path watch, String pod) {
    return replay(RecordedWatch.read(watch, Optional.of(pod)));
  }

  /**
   * Like {@link #replay(Path)}, for code that reads what a file withholds, such as the values of
   * {@code env}. The spec and the annotations are taken from the pod.
   */
  public static PodHistories replay(Path file, Pod pod) {
    return replay(HistoryFile.read(file, Optional.of(new PodTemplate(pod))));
  }

  private static PodHistories replay(HistorySource saved) {
    return new PodHistories(
        null, List.of(), /* narrowed= */ true, KubeletRelease.DEFAULT, () -> saved);
  }

  /**
   * Returns the histories in which up to {@code budget} faults happen, each of any of these kinds.
   * The first call takes the place of the default. Each further one adds a budget of its own, and
   * calls that name the same fault share the sum of theirs.
   */
  public PodHistories allow(int budget, Fault... faults) {
    if (template == null) {
      throw new IllegalStateException(
          "a replayed history has had its faults: remove the call of allow");
    }
    for (Fault fault :
        List.of(
            Fault.API_FAILURE, Fault.CONTROLLER_RESTART, Fault.SWALLOWED_EVENT, Fault.REVIVAL)) {
      if (List.of(faults).contains(fault)) {
        throw new IllegalArgumentException(
            fault
                + " is for Interleavings. A watcher makes no call, and its history may begin at any"
                + " update already");
      }
    }
    return of(template, Budget.plus(allowed, budget, faults), /* narrowed= */ true, release);
  }

  /** Returns the histories that this kubelet gives. */
  public PodHistories kubelet(KubeletRelease chosen) {
    if (template == null) {
      throw new IllegalStateException(
          "a replayed history has had its kubelet: remove the call of kubelet");
    }
    return of(template, allowed, narrowed, chosen);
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
    return source.get().bounds();
  }
}
