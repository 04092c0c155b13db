package dev.podrace.spec.release;

import dev.podrace.explorer.Register;
import dev.podrace.explorer.Step;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.model.worker.ConfiguredPod;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.world.Seams;
import dev.podrace.spec.world.SubstitutedNode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** One life of a kubelet on threads, as substitutes see it. Any pod may come to it. */
final class ThreadedNode implements SubstitutedNode {
  private final Seams seams = new Seams();

  private static final class Memory<S> implements Register<S> {
    private S value;

    Memory(S initial) {
      value = initial;
    }

    @Override
    public synchronized S get() {
      return value;
    }

    @Override
    public synchronized void set(S next) {
      value = next;
    }

    @Override
    public synchronized boolean compareAndSet(S expected, S next) {
      boolean matches = value.equals(expected);
      value = matches ? next : value;
      return matches;
    }
  }

  @Override
  public Seams seams() {
    return seams;
  }

  @Override
  public <S> Register<S> memory(String name, S initial) {
    return new Memory<>(initial);
  }

  @Override
  public <S> Function<PodUid, Register<S>> memoryOfPods(String name, S initial) {
    Map<PodUid, Register<S>> registers = new ConcurrentHashMap<>();
    return uid -> registers.computeIfAbsent(uid, absent -> new Memory<>(initial));
  }

  /** Of all the lags that a real kubelet may have, this one has none. */
  @Override
  public Predicate<PodUid> laggingFact(String name, Predicate<PodSpec> pods, Predicate<Pod> fact) {
    return uid -> fact.test(podOf(uid));
  }

  @Override
  public PodSpec specOf(PodUid uid) {
    return podOf(uid).spec();
  }

  @Override
  public boolean mayHave(Predicate<PodSpec> pods) {
    return true;
  }

  @Override
  public boolean mayRefusePods() {
    return true;
  }

  @Override
  public boolean mayHaveStaticPods() {
    return true;
  }

  /** Nobody tells a run on threads. */
  @Override
  public void narrate(String object, Function<Step, String> words) {}

  private Pod podOf(PodUid uid) {
    return seams
        .shipped(StatusStore.class)
        .get(uid)
        .map(StoredStatus::pod)
        .or(() -> seams.shipped(PodWorkers.class).configOf(uid).map(ConfiguredPod::pod))
        .orElseThrow();
  }
}
