package dev.podrace.junit.internal.world;

import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.pod.Fact;
import dev.podrace.junit.internal.pod.Stamp;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.world.Move.Lane;
import dev.podrace.junit.internal.world.Move.Need;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.HistoryScenario;
import dev.podrace.spec.release.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parts of a cluster under search, which between them give each state its moves. */
public final class Setting {
  private static final int LONGEST_SETTLING = 10_000;

  public final Server server;
  public final List<Allowed> budgets;
  public final List<Party> parties = new ArrayList<>();
  public final Kubelets kubelets;

  /** Says whether a controller may create this pod. */
  public Predicate<Tree> mayCreate = any -> true;

  final ControlPlane controlPlane = new ControlPlane(this);
  private boolean daysPass;

  public Setting(
      Server server,
      List<Allowed> budgets,
      Profile profile,
      Function<HistoryScenario, Histories> explored) {
    this.server = server;
    this.budgets = budgets;
    this.kubelets = new Kubelets(this, profile, explored);
  }

  public boolean daysPass() {
    return daysPass;
  }

  public void letDaysPass() {
    daysPass = true;
  }

  /**
   * Returns the cluster that has come to rest after these operations, with no controller of the
   * user's.
   */
  public World settled(List<Consumer<Server.Access>> operations) {
    World world =
        new World(
            server.empty,
            List.of(),
            PersistentMap.empty(),
            PersistentMap.empty(),
            budgets.stream().map(any -> 0).toList());
    for (Consumer<Server.Access> operation : operations) {
      Draft draft = new Draft(this, world);
      draft.apply(server.furnish(world.store(), operation));
      world = draft.finish();
    }
    for (int steps = 0; steps < LONGEST_SETTLING; steps++) {
      List<Move> moves = new ArrayList<>();
      controlPlane.addMoves(world, moves);
      kubelets.addMoves(world, /* jobsEnd= */ false, moves);
      World last = world;
      Optional<World> next =
          moves.stream()
              .filter(move -> move.need() != Need.NONE)
              .flatMap(move -> Stream.ofNullable(move.take().get()))
              .map(Move.Step::world)
              .filter(each -> !each.equals(last))
              .findFirst();
      if (next.isEmpty()) {
        return world;
      }
      world = next.get();
    }
    throw new NoVerdict(
        "the given objects do not come to rest within "
            + LONGEST_SETTLING
            + " steps. Give fewer pods");
  }

  /** Returns the settled cluster in which the parties have just started. */
  public World started(World settled) {
    List<Mind> minds = new ArrayList<>();
    for (Party party : parties) {
      minds.add(
          Caches.started(
              party,
              party.kinds.stream().collect(Collectors.toMap(each -> each, settled.store()::shelf)),
              settled.store()));
    }
    return new World(
        settled.store(), List.copyOf(minds), settled.pods(), settled.pending(), settled.spent());
  }

  public List<Move> moves(World world) {
    List<Move> moves = new ArrayList<>();
    controlPlane.addMoves(world, moves);
    kubelets.addMoves(world, /* jobsEnd= */ true, moves);
    boolean isCurrent = world.pending().isEmpty();
    for (int i = 0; i < parties.size(); i++) {
      isCurrent &= new Caches(this, world, i).addMoves(moves);
    }
    for (int i = 0; i < parties.size(); i++) {
      Passes.addMoves(this, world, i, moves);
    }
    if (daysPass && isCurrent) { // No cache lags for days.
      moves.add(
          new Move(new Lane("clock", "days pass", ""), Need.OF_CLOCK, () -> daysLater(world)));
    }
    return moves;
  }

  /** Returns the budget that can still pay for this fault, or else -1. */
  int budgetFor(World world, String fault) {
    for (int i = 0; i < budgets.size(); i++) {
      if (world.spent().get(i) < budgets.get(i).times()
          && budgets.get(i).faults().contains(fault)) {
        return i;
      }
    }
    return -1;
  }

  private Move.Step daysLater(World world) {
    World days = world.map(server.calendar::aged, seen -> seen);
    boolean years = days.store().equals(world.store());
    World aged = years ? days.map(server.calendar::agedByYears, seen -> seen) : days;
    Draft draft = new Draft(this, aged);
    draft.pods =
        world
            .pods()
            .mapValues(
                run ->
                    new PodRun(
                        run.uid(),
                        run.life(),
                        run.point(),
                        Set.copyOf(Fact.in(run.point().shown))));
    controlPlane.wakeWorkloads(draft);
    return new Move.Step(
        draft.finish(),
        () ->
            List.of(
                new Move.Told("clock", years ? "years pass" : Stamp.DAYS.toDays() + " days pass")));
  }
}
