package dev.podrace.junit.internal.guard;

import dev.podrace.junit.internal.guard.ReachableCode.Call;
import io.fabric8.kubernetes.client.Client;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.lang.reflect.Modifier;
import java.net.http.HttpClient;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.Timer;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Predicate;

/** The ways in which code hands work to something that the search does not run. */
final class HandOffs {
  static final String CLIENT = "uses a client of its own";
  private static final String TIMER = "sets a timer";
  private static final String SCHEDULER = "sets a timer, by scheduling on an executor";
  private static final String EXECUTOR = "hands work to an executor's thread";

  private static final Set<String> DELAYS =
      Set.of("delayedExecutor", "orTimeout", "completeOnTimeout");

  private HandOffs() {}

  /** Says what a call does, given the classes of the objects that it can be made on. */
  static Optional<String> by(Call call, Set<Class<?>> held) {
    Predicate<Class<?>> on = type -> type.isAssignableFrom(call.owner());
    String name = call.name();
    if (on.test(CompletionStage.class) && DELAYS.contains(name)) {
      return Optional.of(TIMER);
    }
    if (name.startsWith("schedule") && on.test(Timer.class) && holds(held, Timer.class)) {
      return Optional.of(TIMER);
    }
    if (name.startsWith("schedule")
        && on.test(ScheduledExecutorService.class)
        && holds(held, ScheduledExecutorService.class)) {
      return Optional.of(SCHEDULER);
    }
    boolean async = on.test(CompletionStage.class) && name.endsWith("Async");
    boolean submits = on.test(Executor.class) && name.matches("execute|submit|invoke.*");
    boolean commonPool =
        (async && !call.descriptor().contains("Executor;"))
            || (on.test(ForkJoinPool.class) && name.equals("commonPool"));
    if (commonPool || ((async || submits) && holds(held, ExecutorService.class))) {
      return Optional.of(EXECUTOR);
    }
    boolean requests =
        (on.test(Client.class)
                && !name.startsWith("get")
                && held.stream().anyMatch(HandOffs::isOwnClient))
            || (on.test(KubernetesClientBuilder.class) && name.equals("build"))
            || (on.test(HttpClient.class) && name.startsWith("send"));
    return requests ? Optional.of(CLIENT) : Optional.empty();
  }

  /** The client that podrace hands out is a proxy. */
  private static boolean isOwnClient(Class<?> type) {
    return Client.class.isAssignableFrom(type) && !java.lang.reflect.Proxy.isProxyClass(type);
  }

  /** Says why a thread is being made, given the classes on the stack. */
  static String ofThread(List<String> stack) {
    String classes = String.join(" ", stack);
    if (classes.contains("io.fabric8.kubernetes.client.") || classes.contains(".net.http.")) {
      return CLIENT;
    }
    if (stack.contains(Timer.class.getName())) {
      return TIMER;
    }
    if (classes.contains("ScheduledThreadPoolExecutor")) {
      return SCHEDULER;
    }
    return classes.contains("java.util.concurrent.") ? EXECUTOR : "starts a thread";
  }

  /** A test's own stand-in, such as an executor that runs a task at once, hands nothing off. */
  private static boolean holds(Set<Class<?>> held, Class<?> kind) {
    return held.stream()
        .filter(kind::isAssignableFrom)
        .anyMatch(
            type ->
                ClassFiles.lineOf(type)
                    .anyMatch(
                        parent ->
                            Origins.isJdk(parent)
                                && kind.isAssignableFrom(parent)
                                && !Modifier.isAbstract(parent.getModifiers())));
  }
}
