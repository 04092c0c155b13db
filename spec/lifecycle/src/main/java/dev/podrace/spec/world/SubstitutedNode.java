package dev.podrace.spec.world;

import dev.podrace.explorer.Register;
import dev.podrace.explorer.Step;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import java.util.function.Function;
import java.util.function.Predicate;

/** A node as a release's substitutes see it, whether it is explored or runs on threads. */
public interface SubstitutedNode {
  /** Returns where to replace operations and stages. */
  Seams seams();

  /** Adds a value that a restart of the kubelet resets. */
  <S> Register<S> memory(String name, S initial);

  /** Like {@link #memory}, with a value for each pod. */
  <S> Function<PodUid, Register<S>> memoryOfPods(String name, S initial);

  /**
   * Adds, for each pod that matches, a copy of a fact about its API object, which may be out of
   * date.
   */
  Predicate<PodUid> laggingFact(String name, Predicate<PodSpec> pods, Predicate<Pod> fact);

  /** Returns the spec of a pod that has a worker. */
  PodSpec specOf(PodUid uid);

  /** Says whether such a pod can come. A substitute for none would only cost states. */
  boolean mayHave(Predicate<PodSpec> pods);

  /** Likewise, says whether admission can refuse a pod. */
  boolean mayRefusePods();

  /** Likewise, says whether a static pod can come. */
  boolean mayHaveStaticPods();

  /** Gives words to the calls on an added object. An empty phrase leaves the step untold. */
  void narrate(String object, Function<Step, String> words);

  /** Wakes one of the kubelet's passes. */
  @SuppressWarnings("unchecked") // A class literal cannot name Wakeups<KubeletParts>.
  default void wake(Stage<KubeletParts> pass) {
    seams().shipped(Wakeups.class).wake(pass);
  }
}
