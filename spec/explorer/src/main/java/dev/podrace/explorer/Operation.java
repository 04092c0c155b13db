package dev.podrace.explorer;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An action with all that is known of it, whichever actor takes it. Needs the interpreter's lock.
 */
final class Operation {
  final Action action;
  final Fault[] faults;
  final Monitor<?>[] monitors;

  private final Map<Integer, Optional<Shared.Effect>> effects = new HashMap<>();

  Operation(Model model, Action action) {
    this.action = action;
    Call call = action.call();
    this.faults =
        model.faults.stream()
            .filter(fault -> action instanceof Action.Invoke && fault.calls.test(call))
            .toArray(Fault[]::new);
    this.monitors =
        model.monitors.stream()
            .filter(monitor -> monitor.watched.test(call))
            .toArray(Monitor<?>[]::new);
  }

  /** Returns what it does to its object in that state, or null if the caller must wait. */
  Shared.@Nullable Effect effectIn(int state, @Nullable Fault fault) {
    if (!(action instanceof Action.Invoke invoke)) {
      return new Shared.Effect(state, Reply.NOTHING, Set.of());
    }
    if (fault != null && !fault.takesEffect) {
      return new Shared.Effect(state, fault.reply, Set.of());
    }
    Shared.Effect effect =
        effects
            .computeIfAbsent(
                state,
                from ->
                    Optional.ofNullable(invoke.object().run(from, invoke.method(), invoke.call())))
            .orElse(null);
    return effect == null || fault == null
        ? effect
        : new Shared.Effect(effect.state(), fault.reply, effect.woken());
  }
}
