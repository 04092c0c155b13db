package dev.podrace.explorer;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.replay.Action;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Reply;
import dev.podrace.explorer.internal.replay.Source;
import dev.podrace.explorer.internal.replay.View;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object with interface {@code I} and state {@code S}, whose every operation is one step. */
public final class Shared<I, S> extends Variable<S> {
  /** Brings the real object into being in a state, and keeps what {@code call} makes of it. */
  interface Lender {
    @Nullable Reply lend(View state, Function<Object, @Nullable Reply> call);
  }

  private record Invocation(Shared<?, ?> object, Method method, Call call) implements Action.Body {
    @Override
    public @Nullable Reply run(View state) {
      return object.lender.lend(state, instance -> object.invoke(instance, method, call));
    }
  }

  /** No slot of the object comes before this one. */
  final int firstSlot;

  private final Program program;
  private final Lender lender;
  private final I proxy;

  Shared(Program program, Class<I> type, Source source, Function<View, S> read, Lender lender) {
    super(source, read);
    if (!type.isInterface()) {
      throw new ModelException("'" + name() + "' needs an interface, not " + type.getName());
    }
    this.firstSlot = program.census();
    this.program = program;
    this.lender = lender;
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

  /** Returns null if the caller must wait. */
  private @Nullable Reply invoke(Object instance, Method method, Call call) {
    method.trySetAccessible();
    try {
      return Reply.returning(method.invoke(instance, call.arguments().toArray()));
    } catch (InvocationTargetException e) {
      Throwable thrown = requireNonNull(e.getCause());
      program.interpreter.rethrowIfFatal(thrown);
      return thrown instanceof WouldBlock ? null : Reply.throwing(thrown);
    } catch (IllegalAccessException e) {
      throw new ModelException("export the interface of '" + name() + "' to the explorer", e);
    }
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
    return program
        .interpreter
        .perform(new Action.Invoke(call, name(), new Invocation(this, method, call)))
        .deliver();
  }
}
