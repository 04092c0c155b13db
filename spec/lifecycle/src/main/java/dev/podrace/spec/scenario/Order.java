package dev.podrace.spec.scenario;

import dev.podrace.explorer.Actor;
import dev.podrace.model.cell.Lists;
import dev.podrace.spec.fault.ApiTrouble;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.World;
import java.util.List;

/**
 * Which orders of steps a search tries. Containers that act in any order multiply the states, so a
 * large pod needs fewer. Each constant has all the runs of those before it, and so a counterexample
 * of any of them replays under {@link #ANY}.
 */
@SuppressWarnings({
  "ImmutableEnumChecker",
  "EnumOrdinal"
}) // The list is immutable, and a group's place is its rank.
public enum Order {
  CALM(Order.IN_LINE, "a disturbance comes only when all but the kubelet's timers are at rest"),
  FIXED(Order.IN_LINE),
  PROMPT("containers, hooks and probes act at once and in one order, before the kubelet goes on"),
  ANY;

  private static final String IN_LINE =
      "the first of these that has work goes on: containers and probes, status writer, sync loop, worker, relist, timers";

  /**
   * Who goes first. Within a group, it goes by the actors' names. The sync loop asks for a status
   * until it is written, and must be able to bring a deletion into the worker's step.
   */
  private enum Group {
    CONTAINERS,
    STATUS_WRITER,
    SYNC_LOOP,
    WORKER,
    OTHER_PASSES,
    TIMERS,
    /** It ends the pod, so no wait would end after it. */
    DEADLINE
  }

  /** More than the actors of any group. */
  private static final int GROUP_SIZE = 1 << 16;

  private final List<String> bounds;

  Order(String... bounds) {
    this.bounds = List.of(bounds);
  }

  /** Ranks the actors of a node's world, and returns it with the bounds that this brings. */
  public World narrow(World world) {
    if (this == ANY) {
      return world;
    }
    world
        .model()
        .rankBy(
            (actor, place) -> {
              String lane = world.narrator().laneOf(actor);
              // A lag or an outage may end at any step.
              return List.of(ApiTrouble.API_SERVER, Cast.CONTROL_PLANE).contains(lane)
                  ? Actor.UNRANKED
                  : rank(groupOf(actor, lane), place + 1);
            });
    return new World(
        world.model(), world.setting(), Lists.concat(world.bounds(), bounds), world.narrator());
  }

  /** A disturbance has rank 0, so it waits for those below, and for none above. */
  private int rank(Group group, int place) {
    int inLine = group.ordinal() * GROUP_SIZE + place;
    return switch (this) {
      case CALM -> inLine - Group.TIMERS.ordinal() * GROUP_SIZE;
      case FIXED -> inLine;
      case PROMPT -> Math.min(inLine, GROUP_SIZE);
      case ANY -> 0;
    };
  }

  private static Group groupOf(String actor, String lane) {
    return switch (lane) {
      case Cast.MACHINE, Cast.PROBER -> Group.CONTAINERS;
      case Cast.STATUS_WRITER -> Group.STATUS_WRITER;
      case Cast.SYNC_LOOP -> Group.SYNC_LOOP;
      case Cast.WORKER -> Group.WORKER;
      case Cast.TIMERS -> actor.startsWith("active deadline") ? Group.DEADLINE : Group.TIMERS;
      default -> Group.OTHER_PASSES;
    };
  }
}
