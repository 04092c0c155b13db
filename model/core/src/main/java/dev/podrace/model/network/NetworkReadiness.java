package dev.podrace.model.network;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.SandboxId;
import java.util.Map;

/** Whether each sandbox's network is set up. It is in memory, so after a restart it is unknown. */
public interface NetworkReadiness extends Component<Map<SandboxId, Boolean>> {
  /** Creates a tracker that holds these flags. */
  static NetworkReadiness create(Concurrency concurrency, Map<SandboxId, Boolean> flags) {
    return new CellNetworkReadiness(Cells.of(concurrency, flags));
  }

  /** Sets the sandbox's flag. */
  void set(SandboxId sandbox, boolean ready);

  /** True before set-up has finished and once tear-down has begun. False for an unknown sandbox. */
  boolean isKnownNotReady(SandboxId sandbox);

  /** Forgets the sandbox. */
  void clear(SandboxId sandbox);
}
