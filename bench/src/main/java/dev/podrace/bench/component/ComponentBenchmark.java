package dev.podrace.bench.component;

import dev.podrace.model.component.Concurrency;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** All threads read and write one component, each time a pod drawn at random. */
@State(Scope.Benchmark)
public class ComponentBenchmark {
  private static final int NONE = -1;

  @Param public Subject subject = Subject.WORKERS;
  @Param public Concurrency concurrency = Concurrency.LOCK_FREE;

  @Param({"1", "1000"})
  public int pods;

  @Param("0")
  public int idlePods;

  @Param({"5", "50"})
  public int writePercent;

  @SuppressWarnings("NullAway.Init")
  private Workload workload;

  /** What one thread remembers. */
  @State(Scope.Thread)
  public static class Caller {
    /** The pod whose write this thread's next write takes back. */
    private int written = NONE;
  }

  @Setup
  public void fill() {
    workload = subject.filled(concurrency, pods + idlePods);
  }

  @Benchmark
  public void operate(Caller caller, Blackhole replies) {
    int dice = ThreadLocalRandom.current().nextInt();
    int pod = ((dice >>> 16) * pods) >>> 16;
    if (((dice & 0xffff) * 100) >>> 16 >= writePercent) {
      replies.consume(workload.read().apply(pod));
    } else if (caller.written == NONE) {
      workload.write().accept(pod);
      caller.written = pod;
    } else {
      workload.undo().accept(caller.written);
      caller.written = NONE;
    }
  }
}
