package dev.podrace.junit.internal.check;

import dev.podrace.junit.internal.check.Finding.Taken;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.world.Move;
import dev.podrace.junit.internal.world.Move.Need;
import dev.podrace.junit.internal.world.Party;
import dev.podrace.junit.internal.world.Setting;
import dev.podrace.junit.internal.world.World;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One fair run in which nothing lags and nothing fails. It finds the controller that counts or
 * creates without end, whose states a search would never finish.
 */
final class Probe {
  /** A controller that writes in so many passes in a row, undisturbed, counts as restless. */
  static final int MOST_ROUNDS = 30;

  private static final int MOST_STEPS_OF_CLUSTER = 2_000;

  final List<Taken> steps = new ArrayList<>();

  /** Where the last round begins. */
  int lastRound;

  private final Setting setting;
  private World world;

  Probe(Setting setting, World start) {
    this.setting = setting;
    this.world = start;
  }

  World world() {
    return world;
  }

  /** Says whether the run comes to a state in which no controller writes any more. */
  boolean comesToRest(boolean daysPass) {
    Set<World> quiet = new HashSet<>();
    for (int rounds = 0; rounds < MOST_ROUNDS; ) {
      lastRound = steps.size();
      for (Party party : setting.parties) {
        settle();
        for (Move.Lane lane : lanesOf(party)) {
          while (take(move -> move.lane().equals(lane))
              && world.minds().get(setting.parties.indexOf(party)).isRunning(lane.subject())) {
            settle();
          }
        }
      }
      settle();
      if (steps.subList(lastRound, steps.size()).stream()
          .anyMatch(each -> !each.step().writer().isEmpty())) {
        quiet.clear();
        // What waits for a time-out gets it, and what has periodic work does it only once.
        if (++rounds == MOST_ROUNDS / 2 && daysPass) {
          take(move -> move.need() == Need.OF_CLOCK);
        }
      } else if (!quiet.add(world)) {
        return true;
      }
    }
    return false;
  }

  private List<Move.Lane> lanesOf(Party party) {
    return setting.moves(world).stream()
        .filter(move -> move.need() == Need.OF_CODE)
        .map(Move::lane)
        .filter(lane -> lane.actor().equals(party.name))
        .toList();
  }

  private void settle() {
    for (int count = 0; take(move -> move.need() == Need.OF_CLUSTER); count++) {
      if (count == MOST_STEPS_OF_CLUSTER) {
        throw new NoVerdict(
            "the control plane does not come to rest within "
                + MOST_STEPS_OF_CLUSTER
                + " steps. Give fewer pods");
      }
    }
  }

  boolean take(Predicate<Move> wanted) {
    for (Move move : setting.moves(world)) {
      Move.Step step = wanted.test(move) ? move.take().get() : null;
      if (step != null && !(step.world().equals(world) && step.writer().isEmpty())) {
        steps.add(new Taken(move, step));
        world = step.world();
        return true;
      }
    }
    return false;
  }
}
