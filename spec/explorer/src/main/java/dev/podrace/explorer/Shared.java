package dev.podrace.explorer;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object with interface {@code I} and state {@code S}, whose every operation is one step. */
public final class Shared<I, S> extends Variable<S> {
  /** What an operation did: the next state's number, the reply, and the fair actors it woke. */
  record Effect(int state, Reply reply, Set<Actor> woken) {}

  private record Instance<S>(Object object, Supplier<S> snapshot) {}

  private record Outcome<S>(S state, Reply reply, Set<Actor> woken) {}

  private final Model model;
  private final I proxy;
  private final Function<S, Instance<S>> restore;
  private final Map<Reply, Reply> replies = new HashMap<>();

  <T extends I> Shared(
      Model model,
      String name,
      Class<I> type,
      S initial,
      Function<S, T> restore,
      Function<T, S> snapshot) {
    super(model, name, initial);
    if (!type.isInterface()) {
      throw new ModelException("'" + name + "' needs an interface, not " + type.getName());
    }
    this.model = model;
    this.restore =
        state -> {
          T object = restore.apply(state);
          return new Instance<>(object, () -> snapshot.apply(object));
        };
    this.proxy =
        type.cast(
            Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this::intercept));
  }

  /** Returns what passes call in place of the real object. */
  public I proxy() {
    return proxy;
  }

  /** Matches calls of the named methods on this object, or all its calls if none is named. */
  public Predicate<Call> calls(String... methods) {
    List<String> names = List.of(methods);
    for (String method : names) {
      if (Stream.of(proxy.getClass().getMethods()).noneMatch(m -> m.getName().equals(method))) {
        throw new ModelException("'" + name() + "' has no method '" + method + "'");
      }
    }
    return call ->
        call.target().equals(name()) && (names.isEmpty() || names.contains(call.method()));
  }

  /** Runs the real implementation, twice. Returns null if the caller must wait. */
  @Nullable Effect run(int state, Method method, Call call) {
    S before = valueOf(state);
    Object[] arguments = call.arguments().toArray();
    method.trySetAccessible();
    Outcome<S> outcome = runOnce(before, method, arguments);
    Effect effect = null;
    if (outcome != null) {
      // Most calls are reads, and comparing values that share their parts is faster than hashing.
      int after = Objects.equals(before, outcome.state()) ? state : idOf(outcome.state());
      effect = new Effect(after, known(outcome.reply(), call), outcome.woken());
    }
    if (!Objects.equals(outcome, runOnce(before, method, arguments))) {
      throw new ModelException(
          "'" + name() + "' is not deterministic: " + call + " gave two results in one state");
    }
    return effect;
  }

  private Reply known(Reply reply, Call call) {
    Reply known = replies.get(reply);
    if (known != null) {
      return known;
    }
    Values.requireImmutable(reply.value, () -> "the reply to " + call);
    replies.put(reply, reply);
    return reply;
  }

  private @Nullable Outcome<S> runOnce(S state, Method method, Object[] arguments) {
    Instance<S> instance = restore.apply(state);
    Reply reply;
    model.interpreter.beginOperation();
    Set<Actor> woken;
    try {
      reply = Reply.returning(method.invoke(instance.object(), arguments));
    } catch (InvocationTargetException e) {
      Throwable thrown = requireNonNull(e.getCause());
      if (thrown instanceof WouldBlock) {
        return null;
      }
      Interpreter.rethrowIfFatal(thrown);
      reply = Reply.throwing(thrown);
    } catch (IllegalAccessException e) {
      throw new ModelException("export the interface of '" + name() + "' to the explorer", e);
    } finally {
      woken = model.interpreter.endOperation();
    }
    return new Outcome<>(instance.snapshot().get(), reply, woken);
  }

  @SuppressWarnings("ReferenceEquality") // A proxy is equal only to itself.
  private @Nullable Object intercept(Object self, Method method, Object @Nullable [] arguments)
      throws Throwable {
    List<Object> given = arguments == null ? List.of() : Arrays.asList(arguments);
    if (method.getDeclaringClass() == Object.class) {
      return switch (method.getName()) {
        case "equals" -> self == given.get(0);
        case "hashCode" -> name().hashCode();
        default -> name();
      };
    }
    Call call = new Call(name(), method.getName(), given);
    return model.interpreter.perform(new Action.Invoke(call, this, method)).deliver();
  }
}
