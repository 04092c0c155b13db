package dev.podrace.stress.node;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.assembly.Assembly;
import dev.podrace.model.assembly.Part;
import dev.podrace.model.assembly.Parts;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.worker.PodWorkers;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The shipped assembly with no driver, whose passes a test runs on its own threads. */
public final class TestNode {
  /** Where the objects come from: the shipped classes, a twin, or the explorer's proxies. */
  public interface Source {
    /** Returns a new object for the part. */
    <I, S> I objectOf(Part<I, S> part);

    /** Returns a source whose object of this type has been through {@code change}. */
    default <T> Source changing(Class<T> type, UnaryOperator<T> change) {
      Source inner = this;
      return new Source() {
        @Override
        public <I, S> I objectOf(Part<I, S> part) {
          I object = inner.objectOf(part);
          return part.type() == type ? part.type().cast(change.apply(type.cast(object))) : object;
        }
      };
    }
  }

  /** The stage that comes next, and the wake-ups, timers and events on the way there. */
  public record Step(Stage<KubeletParts> next, List<Object> signals) {}

  public final PodCache cache;
  public final StatusStore statuses;
  public final PodWorkers workers;
  public final NetworkReadiness readiness;
  public final ApiServer api;
  public final ProcessHost engine;
  public final NetworkPlugin plugin;
  public final ContainerRuntime runtime;

  private final IdentityHashMap<Part<?, ?>, Object> objects = new IdentityHashMap<>();
  private final Assembly assembly;

  /** Takes one object of each part from the source. */
  public TestNode(Source source) {
    assembly =
        new Assembly() {
          @Override
          protected <I> I objectOf(Part<I, ?> part) {
            return part.type().cast(objects.computeIfAbsent(part, source::objectOf));
          }
        };
    KubeletParts assembled = partsFor(new Signals());
    cache = assembled.cache();
    statuses = assembled.statuses();
    workers = assembled.workers();
    runtime = assembled.ports().runtime();
    readiness = get(Parts.READINESS);
    api = get(Parts.API);
    engine = get(Parts.ENGINE);
    plugin = get(Parts.NETWORK);
  }

  /** Runs a pass to its end on this thread, and returns its wake-ups, timers and events. */
  public List<Object> run(Stage<KubeletParts> pass) {
    Signals signals = new Signals();
    KubeletParts parts = partsFor(signals);
    Stage<KubeletParts> stage = pass;
    while (!(stage instanceof Stage.Done)) {
      stage = stage.run(parts);
    }
    return signals.given();
  }

  /** Runs one stage on this thread. */
  public Step step(Stage<KubeletParts> stage) {
    Signals signals = new Signals();
    return new Step(stage.run(partsFor(signals)), signals.given());
  }

  /** Returns a node with these very objects, each behind the code that is given for its part. */
  public TestNode behind(Function<Part<?, ?>, Around> code) {
    return new TestNode(
        new Source() {
          @Override
          public <I, S> I objectOf(Part<I, S> part) {
            return Around.wrap(part.type(), get(part), code.apply(part));
          }
        });
  }

  /** Returns this node's object of a part. */
  public <I> I get(Part<I, ?> part) {
    return part.type().cast(requireNonNull(objects.get(part)));
  }

  /** Reads out every part. No other thread may be running. */
  public NodeState snapshot() {
    Map<String, Object> states = new TreeMap<>();
    objects.keySet().forEach(part -> states.put(part.name(), stateOf(part)));
    return new NodeState(states);
  }

  private KubeletParts partsFor(Signals signals) {
    return assembly.kubelet(KubeletParts.NodeInfo.DEFAULT, signals, signals);
  }

  /** Reads out one part. */
  public <I, S> S stateOf(Part<I, S> part) {
    return part.snapshot().apply(get(part));
  }
}
