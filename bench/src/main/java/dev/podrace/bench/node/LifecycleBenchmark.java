package dev.podrace.bench.node;

import dev.podrace.model.Kubelet;
import dev.podrace.model.assembly.Overrides;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.port.ApiServer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Each thread is a user of one kubelet, who creates a pod, waits until it is Ready, deletes it and
 * waits until it is gone. The kubelet's writes to the API wake the user, so no poll blurs the time.
 */
@State(Scope.Benchmark)
public class LifecycleBenchmark {
  private static final PodSpec SPEC = PodSpec.of(Container.of("app", "nginx"));

  @Param public Concurrency concurrency = Concurrency.LOCK_FREE;

  private final Map<PodName, Thread> users = new ConcurrentHashMap<>();
  private final AtomicLong serial = new AtomicLong();

  @SuppressWarnings("NullAway.Init")
  private Kubelet kubelet;

  @Setup
  public void start() {
    Overrides waking =
        new Overrides() {
          @Override
          public <T> T hand(Class<T> type, T shipped) {
            return type == ApiServer.class ? type.cast(wakingUsers(shipped)) : shipped;
          }
        };
    kubelet = Kubelet.builder().concurrency(concurrency).overrides(() -> waking).start();
  }

  @TearDown
  public void close() {
    kubelet.close();
  }

  @Benchmark
  public void lifecycle() throws InterruptedException {
    ApiServer api = kubelet.api();
    PodName name = PodName.of("pod-" + serial.incrementAndGet());
    users.put(name, Thread.currentThread());
    Pod pod = api.createPod(PodManifest.of(name, SPEC));
    await(() -> api.getPod(name).orElseThrow().status().isReady());
    api.deletePod(name, pod.uid(), SPEC.terminationGracePeriod());
    await(() -> api.getPod(name).isEmpty());
    users.remove(name);
  }

  private static void await(BooleanSupplier done) throws InterruptedException {
    while (!done.getAsBoolean()) {
      LockSupport.park();
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }

  private Object wakingUsers(Object api) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          try {
            return method.invoke(api, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          } finally {
            // Of the calls that name a pod, only the read has no further argument.
            if (method.getParameterCount() > 1 && arguments[0] instanceof PodName name) {
              LockSupport.unpark(users.get(name));
            }
          }
        };
    return Proxy.newProxyInstance(
        ApiServer.class.getClassLoader(), new Class<?>[] {ApiServer.class}, handler);
  }
}
