package dev.podrace.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.port.PortException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Decorates ports, so that a test can read their calls and change what comes of them. A call is
 * named like {@code "runtime.startContainer"}.
 */
public final class Calls {
  /** What happens in place of a call. */
  @FunctionalInterface
  public interface Interceptor {
    Object reply(List<Object> arguments, Supplier<Object> real);
  }

  private record Call(String name, List<Object> arguments) {}

  private final Set<String> names = ConcurrentHashMap.newKeySet();
  private final Map<String, Interceptor> interceptors = new ConcurrentHashMap<>();
  private final List<Call> log = Collections.synchronizedList(new ArrayList<>());

  /** Returns the port, decorated. */
  public <T> T watch(String port, Class<T> type, T real) {
    Stream.of(type.getMethods()).forEach(method -> names.add(port + "." + method.getName()));
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              Call call =
                  new Call(
                      port + "." + method.getName(),
                      arguments == null ? List.of() : List.of(arguments));
              log.add(call);
              return interceptors
                  .getOrDefault(call.name(), (any, plain) -> plain.get())
                  .reply(call.arguments(), () -> invoke(real, method, arguments));
            }));
  }

  /** Puts the interceptor in place of the call, until {@link #restore}. */
  public void intercept(String name, Interceptor interceptor) {
    interceptors.put(known(name), interceptor);
  }

  /** Lets the call through again. */
  public void restore(String name) {
    interceptors.remove(known(name));
  }

  /** Makes the call fail without effect, until {@link #restore}. */
  public void fail(String name) {
    failIf(name, any -> true);
  }

  /** Like {@link #fail}, for some arguments alone. */
  public void failIf(String name, Predicate<List<Object>> which) {
    intercept(
        name,
        (arguments, real) -> {
          if (which.test(arguments)) {
            throw new PortException(name + " failed");
          }
          return real.get();
        });
  }

  /** Runs the action just before the next such call. If it throws, the call is not made. */
  public void beforeNext(String name, Runnable action) {
    intercept(
        name,
        (arguments, real) -> {
          restore(name);
          action.run();
          return real.get();
        });
  }

  /** Makes the next such call fail without effect. */
  public void failOnce(String name) {
    beforeNext(
        name,
        () -> {
          throw new PortException(name + " failed");
        });
  }

  /** Returns the arguments of each such call so far. */
  public List<List<Object>> to(String name) {
    known(name);
    return List.copyOf(log).stream()
        .filter(call -> call.name().equals(name))
        .map(Call::arguments)
        .toList();
  }

  /** Returns the names of the calls so far, in their order. */
  public List<String> names() {
    return List.copyOf(log).stream().map(Call::name).toList();
  }

  /** Forgets the calls so far. */
  public void forget() {
    log.clear();
  }

  private String known(String name) {
    assertThat(names).as("the calls that are watched").contains(name);
    return name;
  }

  private static Object invoke(Object real, Method method, Object[] arguments) {
    try {
      return method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
