package dev.podrace.spec.world;

import dev.podrace.explorer.Call;
import dev.podrace.model.assembly.Parts;
import java.util.function.Predicate;

/**
 * Matches the calls of some operations, for a rule, a goal or a fault: {@code
 * Calls.to(PodCache::set).orTo(PodWorkers::forget)}.
 */
public record Calls(Predicate<Call> matches) implements Predicate<Call> {
  public static <T> Calls to(Operation.Void0<T> method) {
    return to(Operation.of(method));
  }

  public static <T, A> Calls to(Operation.Void1<T, A> method) {
    return to(Operation.of(method));
  }

  public static <T, A, B> Calls to(Operation.Void2<T, A, B> method) {
    return to(Operation.of(method));
  }

  public static <T, A, B, C> Calls to(Operation.Void3<T, A, B, C> method) {
    return to(Operation.of(method));
  }

  private static Calls to(Operation operation) {
    String target =
        Parts.ofType(operation.type())
            .orElseThrow(
                () -> new IllegalArgumentException(operation.type() + " is no part of a node"))
            .name();
    return new Calls(
        call -> call.method().equals(operation.name()) && call.target().equals(target));
  }

  public <T> Calls orTo(Operation.Void0<T> method) {
    return new Calls(matches.or(to(method)));
  }

  public <T, A> Calls orTo(Operation.Void1<T, A> method) {
    return new Calls(matches.or(to(method)));
  }

  public <T, A, B> Calls orTo(Operation.Void2<T, A, B> method) {
    return new Calls(matches.or(to(method)));
  }

  public <T, A, B, C> Calls orTo(Operation.Void3<T, A, B, C> method) {
    return new Calls(matches.or(to(method)));
  }

  @Override
  public boolean test(Call call) {
    return matches.test(call);
  }
}
