package dev.podrace.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.podrace.model.assembly.Part;
import dev.podrace.stress.meeting.Activity;
import dev.podrace.stress.meeting.Exploration;
import dev.podrace.stress.meeting.Flicker;
import dev.podrace.stress.meeting.Meeting;
import dev.podrace.stress.meeting.Tap;
import dev.podrace.stress.node.TestNode;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.infra.results.LL_Result;

/**
 * Two whole shipped passes end only in a way that the explorer has found, down to the reply of each
 * call. In the twin a write to one component is not atomic: for a moment, others find it empty.
 */
@Outcome(id = ".*, explored", expect = ACCEPTABLE, desc = "The explorer reaches this ending too")
@Outcome(id = "broken, unexplored", expect = ACCEPTABLE_INTERESTING, desc = "The twin is caught")
@Outcome(expect = FORBIDDEN, desc = "The passes ended in a way that no order of their calls gives")
public abstract class PassRace extends Sample {
  /** A meeting, what the explorer has found of it, and the component that its twin breaks. */
  record Plan(Meeting meeting, Exploration.Found found, Part<?, ?> torn) {
    Plan(Meeting meeting, Part<?, ?> torn) {
      this(meeting, Exploration.of(meeting), torn);
    }
  }

  /** Either pass may have far more to do before the calls that conflict. */
  private static final int LONGEST_HEAD_START = 12;

  private final Plan plan;
  private final TestNode node;
  private final AtomicReferenceArray<Activity.Account> accounts = new AtomicReferenceArray<>(2);
  private final AtomicInteger arrived = new AtomicInteger();

  PassRace(Plan plan) {
    this.plan = plan;
    TestNode.Source shipped = plan.meeting().start().restoredAs(concurrency);
    this.node = new TestNode(broken ? tearing(shipped, plan.torn()) : shipped);
  }

  /** Only the start is synchronized, so the calls are ordered by the shipped code alone. */
  final void perform(int index) {
    arrived.incrementAndGet();
    for (int i = 0; i < LONGEST_HEAD_START && arrived.get() < 2; i++) {
      linger();
    }
    for (int i = ThreadLocalRandom.current().nextInt(LONGEST_HEAD_START) - LONGEST_HEAD_START / 2;
        i > 0;
        i--) {
      linger();
    }
    Activity activity = plan.meeting().activities().get(index);
    accounts.set(index, activity.performOn(node, Tap.NONE));
  }

  final void judge(LL_Result result) {
    Meeting.Ending ending =
        new Meeting.Ending(node.snapshot(), List.of(accounts.get(0), accounts.get(1)));
    report(result, plan.found().endings().contains(ending) ? "explored" : "unexplored");
  }

  private <I> TestNode.Source tearing(TestNode.Source shipped, Part<I, ?> part) {
    return shipped.changing(
        part.type(), real -> Flicker.around(part, real, plan.found().footprints(), Sample::linger));
  }
}
