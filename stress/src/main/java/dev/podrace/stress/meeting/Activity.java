package dev.podrace.stress.meeting;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.port.PortException;
import dev.podrace.stress.node.TestNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What one thread, or one of the explorer's actors, does to a node.
 *
 * @param passes where each of its passes stands, in the order in which it runs them
 * @param whole whether it runs them all to their ends, or only the first for one stage
 */
public record Activity(String name, List<Stage<KubeletParts>> passes, boolean whole) {
  /** Everything that an activity saw and did. */
  public record Account(List<Reply> replies, List<Object> signals, Activity rest) {}

  /** How one call on a component or port ended. */
  public record Reply(Access access, Optional<Object> value) {}

  /** Returns the next stage alone. */
  public Activity nextStage() {
    return new Activity(name, passes, false);
  }

  /** Says whether no stage is left. */
  public boolean isOver() {
    return passes.isEmpty();
  }

  /** Performs it on this thread, with each call on a part made through {@code tap}. */
  public Account performOn(TestNode shared, Tap tap) {
    List<Reply> replies = new ArrayList<>();
    TestNode node =
        shared.behind(
            part ->
                (method, arguments, original) -> {
                  Access access = new Access(part.name(), method);
                  try {
                    Object reply = tap.call(part, access, original);
                    replies.add(new Reply(access, Optional.ofNullable(reply)));
                    return reply;
                  } catch (PortException e) {
                    replies.add(new Reply(access, Optional.of(e.toString())));
                    throw e;
                  }
                });
    List<Object> signals = new ArrayList<>();
    List<Stage<KubeletParts>> left = passes;
    do {
      TestNode.Step step = node.step(left.get(0));
      signals.addAll(step.signals());
      left =
          Lists.concat(
              step.next() instanceof Stage.Done ? List.of() : List.of(step.next()),
              Lists.rest(left));
    } while (whole && !left.isEmpty());
    return new Account(List.copyOf(replies), List.copyOf(signals), new Activity(name, left, whole));
  }
}
