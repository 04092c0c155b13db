package dev.podrace.junit;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.spec.controller.Controller;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every interleaving of a controller that writes with kubelet 1.34, on one node, behind a lagging
 * cache, within the bounds that {@link #check} returns.
 *
 * <pre>{@code
 * Interleavings.of(oldA, oldB)
 *     .mayCreate(newA, newB)
 *     .controller(Rollout::reconcile)
 *     .always("a member is up", pods -> pods.stream().anyMatch(Rollout::isUp))
 *     .eventually("all are new", pods -> pods.stream().allMatch(Rollout::isNew))
 *     .check();
 * }</pre>
 *
 * <p>It is a builder for one thread. Nothing is explored until {@link #check}.
 */
public final class Interleavings {
  private final List<PodTemplate> running;
  private final List<PodTemplate> later = new ArrayList<>();
  private final Map<String, Predicate<List<Pod>>> always = new LinkedHashMap<>();
  private final Map<String, Predicate<List<Pod>>> eventually = new LinkedHashMap<>();
  private final List<Consumer<Controller>> extensions = new ArrayList<>();
  private List<Budget> budgets = List.of();
  private KubeletRelease release = KubeletRelease.DEFAULT;
  private @Nullable Consumer<Cluster> pass;

  private Interleavings(List<PodTemplate> running) {
    this.running = running;
  }

  /**
   * Starts from these pods, all running, with no faults.
   *
   * @throws IllegalArgumentException if a pod is invalid, or two have one name
   */
  public static Interleavings of(Pod... pods) {
    List<PodTemplate> running = Stream.of(pods).map(PodTemplate::new).toList();
    if (running.stream().map(pod -> pod.manifest().name()).distinct().count() < pods.length) {
      throw new IllegalArgumentException(
          "two running pods have one name. Give a replacement to mayCreate");
    }
    return new Interleavings(running);
  }

  /**
   * Declares pods that the controller may create, each once and exactly as given. One may have the
   * name of a pod that it replaces.
   */
  public Interleavings mayCreate(Pod... pods) {
    for (Pod pod : pods) {
      PodTemplate template = new PodTemplate(pod);
      if (template.hasGeneratedName()) {
        throw new IllegalArgumentException(
            "generateName is not modelled, since each creation would be a new pod. Declare two pods"
                + " with names, and let the controller create the first that livePods lacks");
      }
      if (later.stream()
          .map(DeclaredPods::explored)
          .anyMatch(DeclaredPods.explored(template)::equals)) {
        throw new IllegalArgumentException(
            "the pod "
                + template.manifest().name()
                + " is declared twice. Give each that may be created a name or a label of its own");
      }
      later.add(template);
    }
    return this;
  }

  /**
   * Lets up to {@code budget} faults happen, each of any of these kinds. Each call adds a budget of
   * its own, and calls that name the same fault share the sum of theirs.
   */
  public Interleavings allow(int budget, Fault... faults) {
    for (Fault fault :
        List.of(
            Fault.CRASH_LOOP,
            Fault.UNSCHEDULABLE,
            Fault.CONFIG_ERROR,
            Fault.DEBUGGING,
            Fault.RESIZE)) {
      if (List.of(faults).contains(fault)) {
        throw new IllegalArgumentException(fault + " is for PodHistories");
      }
    }
    budgets = Budget.plus(budgets, budget, faults);
    return this;
  }

  /** Chooses the kubelet that runs the pods. */
  public Interleavings kubelet(KubeletRelease chosen) {
    release = requireNonNull(chosen, "release");
    return this;
  }

  /**
   * Sets the controller's pass. It may run at any time, as after a requeue, and so again if it
   * throws a {@code KubernetesClientException}, wrapped or not. It must be deterministic and keep
   * nothing between runs, since it is run many times over and is stopped at a call by an {@link
   * Error}, which it must let through. A pass that keeps a state, waits, or uses a thread, a timer
   * or a client of its own gets no verdict.
   */
  public Interleavings controller(Consumer<Cluster> pass) {
    if (this.pass != null) {
      throw new IllegalStateException(
          "there is a controller already. Add further passes with extend");
    }
    this.pass = pass;
    return this;
  }

  /**
   * Adds objects, passes or rules of your own, by the calls through which podrace's own controllers
   * are checked.
   */
  public Interleavings extend(Consumer<Controller> extension) {
    extensions.add(extension);
    return this;
  }

  /** Requires that the API server's pods, listed by name, keep this rule at every moment. */
  public Interleavings always(String rule, Predicate<List<Pod>> holds) {
    always.merge(rule, holds, Predicate::and);
    return this;
  }

  /**
   * Requires that, once the faults are over, the API server's pods come to keep this rule for good.
   */
  public Interleavings eventually(String rule, Predicate<List<Pod>> holds) {
    eventually.merge(rule, holds, Predicate::and);
    return this;
  }

  /**
   * Searches every interleaving, and returns the bounds within which all the rules hold.
   *
   * @throws AssertionError with the shortest run that breaks a rule, or in which the controller
   *     throws
   * @throws IllegalStateException if there is nothing to check, or the search gives no verdict
   */
  public List<String> check() {
    if (pass == null || (always.isEmpty() && eventually.isEmpty() && extensions.isEmpty())) {
      throw new IllegalStateException(
          "there is nothing to check: call controller, and always or eventually");
    }
    Consumer<Cluster> controller = pass;
    return Reading.untilComplete(
        Stream.concat(always.values().stream(), eventually.values().stream()).toList(),
        reading -> searchVariants(controller, reading));
  }

  private List<String> searchVariants(Consumer<Cluster> controller, Reading reading) {
    List<Variant> variants = new ArrayList<>(List.of(Variant.PLAIN));
    List<String> bounds = List.of();
    for (int i = 0; i < variants.size(); i++) {
      InterleavingSearch search =
          new InterleavingSearch(
              running,
              later,
              budgets,
              release,
              new ControllerPass(controller),
              always,
              eventually,
              extensions,
              reading,
              variants.get(i));
      bounds = search.run();
      search.furtherVariants().stream()
          .filter(each -> !variants.contains(each))
          .forEach(variants::add);
    }
    return bounds;
  }
}
