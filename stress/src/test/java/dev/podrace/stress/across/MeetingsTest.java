package dev.podrace.stress.across;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.assembly.Part;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.Leases;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.stress.node.Around;
import dev.podrace.stress.node.TestNode;
import dev.podrace.stress.node.Web;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What must hold of the meetings before any thread is started. */
final class MeetingsTest {
  private static final List<String> SIX_PAIRS =
      List.of(
          "relist, set-up",
          "relist, deletion",
          "relist, status",
          "set-up, deletion",
          "set-up, status",
          "deletion, status");
  private static final String ALL_FOUR = "relist, set-up, deletion, status";

  @Test
  void theyCoverTheSixPairsAndAllFour() {
    assertThat(Conflicts.PAIRS).map(Meeting::toString).hasSameElementsAs(SIX_PAIRS);
    assertThat(Conflicts.ALL_FOUR).hasToString(ALL_FOUR);
    assertThat(WholePasses.ALL).map(Meeting::toString).isEqualTo(Lists.plus(SIX_PAIRS, ALL_FOUR));
  }

  /** The conflicts are copied out of the passes, and must not outlive a change to those. */
  @Test
  void eachConflictsCallsAreMadeInThatOrderByTheShippedPasses() {
    List<List<String>> wholeRuns = new ArrayList<>();
    for (Meeting meeting : WholePasses.ALL) {
      meeting.activities().forEach(each -> wholeRuns.add(callsOf(each, sourceOf(meeting))));
    }
    Activity worker = Activity.setUp(node -> node.run(Web.WORKER));
    Activity writer = Activity.status(node -> node.run(new StatusWrite(Web.UID)));
    wholeRuns.add(callsOf(writer, Web.RUNNING.restoredAs(Concurrency.LOCKING)));
    wholeRuns.add(
        callsOf(
            worker,
            Web.ADMITTED
                .restoredAs(Concurrency.LOCKING)
                .changing(
                    NetworkPlugin.class,
                    any ->
                        new PoolNetworkPlugin(
                            AddressPool.create(Concurrency.LOCKING, Leases.ofSize(0))))));

    for (Meeting meeting : Lists.plus(Conflicts.PAIRS, Conflicts.ALL_FOUR)) {
      for (Activity activity : meeting.activities()) {
        List<String> calls = callsOf(activity, sourceOf(meeting));
        assertThat(calls).isNotEmpty();
        assertThat(wholeRuns)
            .as("a run that makes the calls %s", calls)
            .anySatisfy(run -> assertThat(run).containsSubsequence(calls));
      }
    }
  }

  private static TestNode.Source sourceOf(Meeting meeting) {
    return meeting.start().restoredAs(Concurrency.LOCKING);
  }

  private static List<String> callsOf(Activity activity, TestNode.Source source) {
    List<String> calls = new ArrayList<>();
    TestNode.Source recording =
        new TestNode.Source() {
          @Override
          public <I, S> I objectOf(Part<I, S> part) {
            return Around.wrap(
                part.type(),
                source.objectOf(part),
                (method, arguments, original) -> {
                  calls.add(part.name() + "." + method);
                  return original.get();
                });
          }
        };
    Object unused = activity.action().apply(new TestNode(recording));
    return calls;
  }
}
