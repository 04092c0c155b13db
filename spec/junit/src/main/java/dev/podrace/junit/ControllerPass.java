package dev.podrace.junit;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Register;
import dev.podrace.junit.internal.code.Reasons;
import dev.podrace.junit.internal.guard.Guard;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.pod.Secrets;
import dev.podrace.spec.world.ExploredNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A user's pass under guard, and what it has shown of itself in one search. */
final class ControllerPass {
  private static final String THROWN = "what the controller last threw";

  private final Consumer<Cluster> code;
  private final Guard guard;
  private @Nullable Register<String> thrown;
  private volatile @Nullable Exception failure;
  private volatile boolean hasCalled;
  private volatile boolean hasEnded;
  private volatile boolean hasSeenOrder;

  ControllerPass(Consumer<Cluster> code) {
    this.code = code;
    this.guard =
        new Guard(
            "the controller",
            "A pass must keep nothing between runs: work it out from the pods, or keep it in a"
                + " register of extend",
            List.of(code));
  }

  Guard guard() {
    return guard;
  }

  /** A pass may throw to be run again, but not for ever unless the API server refuses it. */
  void addRuleTo(ExploredNode node) {
    var last = node.model.register(THROWN, "");
    thrown = last.proxy();
    node.model.eventuallyAlways(
        "the controller stops throwing", state -> state.get(last).isEmpty());
    node.narrate(
        THROWN,
        step -> {
          String what = step.event().call().argument(0, String.class);
          return what.isEmpty() ? "" : "throws " + what;
        });
  }

  /** Lets it do nothing, since other passes do the work. */
  void mayIdle() {
    hasCalled = true;
  }

  void run(NodeCluster cluster) {
    String own = "";
    boolean stopped = true;
    try {
      guard.run(
          () -> {
            code.accept(new Cluster(cluster));
            return cluster;
          });
      hasEnded = true;
      stopped = false;
    } catch (Exception e) { // Kotlin and Lombok throw checked ones too.
      List<Throwable> reasons = Reasons.of(e);
      boolean isRefusal = reasons.stream().anyMatch(cluster::hasCaused);
      if (!isRefusal && reasons.stream().noneMatch(KubernetesClientException.class::isInstance)) {
        throw e;
      }
      // The next run tries again.
      stopped = false;
      failure = failure == null ? e : failure;
      own = isRefusal ? "" : e.getClass().getSimpleName();
    } finally {
      cluster.close();
      if (cluster.hasListedSeveralCached()) {
        hasSeenOrder = true;
      }
      // The explorer also stops a pass at a call on an object that an extension has added.
      if (cluster.wasCalled() || stopped) {
        hasCalled = true;
      }
    }
    requireNonNull(thrown).set(own);
  }

  /** Throws if a finished search has shown that the pass cannot be doing its job. */
  void requireEffective(Secrets secrets) {
    Exception first = failure;
    if (!hasEnded && first != null) {
      throw new AssertionError(
          "Broken: the controller comes to its end in some run\nIt always throws, first "
              + secrets.withheldFrom(first.toString()),
          secrets.withheldFrom(first));
    }
    if (!hasCalled) {
      throw new NoVerdict(
          "the controller never makes a call on the Cluster that it is given, so the rules have"
              + " nothing of it to judge. "
              + guard
                  .possibleHandOff()
                  .map(what -> "It seems that it " + what)
                  .orElse("The search cannot see a client of its own"));
    }
  }

  /** Says whether the order of the cache can have mattered. */
  boolean hasSeenOrder() {
    return hasSeenOrder;
  }
}
