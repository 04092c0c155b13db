package dev.podrace.model.controlplane.collector;

import dev.podrace.model.controlplane.Retry;
import dev.podrace.model.controlplane.Wiring;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.port.PortException;
import java.util.List;

/** What the collector's passes are handed, which passes there are, and what wakes them. */
public record Collector(ObjectApi api, Wakeups<Collector> wakeups) {
  public static final Wiring<Collector> WIRING =
      new Wiring<>(List.of(new OrphanDependents(), new CollectGarbage()), List.of());

  /** Makes any change wake both passes. */
  public static void listen(ObjectApi api, Wakeups<Collector> wakeups) {
    api.onChanged(() -> WIRING.atStart().forEach(wakeups::wake));
  }

  Retry<Collector> retry(Stage<Collector> pass) {
    return new Retry<>(wakeups, pass);
  }

  /** An object that is gone needs nothing more. Every other failure reaches the caller. */
  static void unlessGone(Runnable call) {
    try {
      call.run();
    } catch (PortException e) {
      if (e.kind() != PortException.Kind.NOT_FOUND) {
        throw e;
      }
    }
  }
}
