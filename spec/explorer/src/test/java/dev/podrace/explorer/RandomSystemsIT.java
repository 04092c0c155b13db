package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.Semantics.Transition;
import dev.podrace.explorer.internal.replay.Property;
import dev.podrace.explorer.internal.search.Block;
import dev.podrace.explorer.internal.search.Memory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/**
 * The plain search, with lazy reads and without, the search by the set and {@link Reference} agree
 * on systems with every feature.
 *
 * <p>For more: {@code mvn test -pl spec/explorer -Dtest=RandomSystemsIT -Dpodrace.seeds=100000}.
 */
class RandomSystemsIT {
  private static final List<Boolean> PLAIN_AND_LAZY = List.of(false, true);

  /** Fewer states than this seldom fill a level with the two blocks that two threads need. */
  private static final int WORTH_THREADS = 8 * Block.SIZE;

  /** Keeps no edge, and forgets its turns every few states. */
  private static final Memory SHORT_OF_MEMORY = new Memory(200, 0, 0, 0);

  /** Room for a few thousand edges, so that nodes are freed and levels are moved all the time. */
  private static final Memory FEW_NODES = new Memory(200, 0, 0, 1 << 14);

  private final Sample sample = new Sample("podrace.seeds", 1_000);

  @Test
  void searchesAgreeWithTheReference() {
    for (long seed = sample.first(); seed < sample.end(); seed++) {
      sample.check(seed, each -> check(RandomBlueprints.full(each), new Random(each)));
    }
    for (Property.Kind kind : Property.Kind.values()) {
      sample.assertBothVerdicts(kind, 0.2);
    }
    sample.assertBothVerdicts(Model.NO_DEADLOCK, 0.03);
    sample.assertBothVerdicts(Model.NO_CRASH, 0.003);
  }

  private void check(Blueprint blueprint, Random random) {
    Reference reference = new Reference(blueprint);
    boolean crashes = reference.reaches(Semantics::hasCrashed);
    boolean deadlocks = reference.reaches(reference::isDeadlocked);
    sample.count(Model.NO_CRASH, crashes);
    sample.count(Model.NO_DEADLOCK, deadlocks);
    if (crashes || deadlocks) {
      Map<String, LongPredicate> broken = new HashMap<>();
      broken.put(Model.NO_CRASH, Semantics::hasCrashed);
      broken.put(Model.NO_DEADLOCK, reference::isDeadlocked);
      for (boolean lazy : PLAIN_AND_LAZY) {
        Result result =
            new Search(new BlueprintModel(blueprint, List.of()).model).lazyReads(lazy).run();
        assertThat(result.counterexample()).as("lazy reads %s", lazy).isPresent();
        Counterexample run = result.counterexample().orElseThrow();
        Counterexamples.assertReplays(run, new BlueprintModel(blueprint, List.of()).model);
        assertShortest(run, lazy, broken.get(run.rule()), reference);
        assertSameBySet(result, new Search(new BlueprintModel(blueprint, List.of()).model), lazy);
      }
    }
    if (!crashes) {
      Blueprint live = deadlocks ? blueprint.withHeartbeat() : blueprint;
      checkRules(live, deadlocks ? new Reference(live) : reference, random);
    }
  }

  private void checkRules(Blueprint blueprint, Reference reference, Random random) {
    List<Claim> claims = new ArrayList<>(Claim.ON_CELLS);
    if (blueprint.watched() != null) {
      claims.add(Claim.ON_MONITOR);
    }
    if (!blueprint.timerTargets().isEmpty()) {
      claims.add(Claim.ON_TIMER);
    }
    Model searched = new BlueprintModel(blueprint, claims).model;
    Claim shortOfMemory = claims.get(reference.views().size() % claims.size());
    for (Claim claim : claims) {
      boolean safety = claim.kind() == Property.Kind.ALWAYS;
      LongPredicate bad = state -> !claim.holds().test(Semantics.view(state));
      boolean broken = safety ? reference.reaches(bad) : reference.breaksForEver(claim);
      sample.count(claim.kind(), broken);
      for (boolean lazy : PLAIN_AND_LAZY) {
        Search search = new Search(searched).only(claim.name()).lazyReads(lazy);
        Result result = search.run();
        assertThat(result.verdict())
            .as(() -> claim.name() + ", lazy reads " + lazy + ": " + result)
            .isEqualTo(broken ? Verdict.VIOLATED : Verdict.HOLDS);
        if (broken) {
          Counterexample run = result.counterexample().orElseThrow();
          assertThat(run.rule()).isEqualTo(claim.name());
          Counterexamples.assertReplays(run, new BlueprintModel(blueprint, List.of(claim)).model);
          if (safety) {
            assertShortest(run, lazy, bad, reference);
          } else {
            reference.follow(run.steps());
          }
        }
        if (random.nextInt(2 * claims.size()) == 0) {
          Search other = new Search(new BlueprintModel(blueprint, List.of(claim)).model);
          assertSameBySet(result, random.nextInt(4) == 0 ? other.within(FEW_NODES) : other, lazy)
              .filter(run -> !safety)
              .ifPresent(
                  run -> {
                    Counterexamples.assertReplays(
                        run, new BlueprintModel(blueprint, List.of(claim)).model);
                    reference.follow(run.steps());
                  });
        }
        if (claim.equals(shortOfMemory)) {
          assertThat(search.within(SHORT_OF_MEMORY).run()).hasToString(result.toString());
        }
        if (result.size().states() >= WORTH_THREADS) {
          assertSameWithThreads(result, blueprint, claim, lazy);
        }
      }
    }
    assertThat(explore(blueprint, false, Engine.PLAIN, reference))
        .isEqualTo(explore(blueprint, true, Engine.PLAIN, reference))
        .isEqualTo(explore(blueprint, true, Engine.SETS, reference));
  }

  /** The loop of a liveness rule may be another one, and is returned. */
  private static Optional<Counterexample> assertSameBySet(
      Result plain, Search search, boolean lazy) {
    Result result = search.engine(Engine.SETS).lazyReads(lazy).run();
    assertThat(result.verdict())
        .as("by the set, lazy reads %s: %s, and not %s", lazy, result, plain)
        .isEqualTo(plain.verdict());
    assertThat(result.rule()).isEqualTo(plain.rule());
    if (plain.counterexample().filter(run -> run.loopStart().isEmpty()).isPresent()) {
      assertThat(result.counterexample()).hasToString(plain.counterexample().toString());
    } else if (!lazy) {
      assertThat(result.size().states()).isEqualTo(plain.size().states());
    }
    return result.counterexample();
  }

  private static void assertShortest(
      Counterexample run, boolean lazy, LongPredicate bad, Reference reference) {
    // A deadlock's run ends with the reads that bring each actor to rest.
    boolean onlyWrites = lazy || run.rule().equals(Model.NO_DEADLOCK);
    Predicate<Transition> counted = transition -> !onlyWrites || transition.writes();
    int length = (int) reference.follow(run.steps()).stream().filter(counted).count();
    OptionalInt shortest = reference.distance(bad, counted);
    assertThat(shortest).as(run::toString).isPresent();
    if (lazy || !onlyWrites) {
      assertThat(length).as(run::toString).isEqualTo(shortest.getAsInt());
    }
  }

  private static void assertSameWithThreads(
      Result alone, Blueprint blueprint, Claim claim, boolean lazy) {
    Model fresh = new BlueprintModel(blueprint, List.of(claim)).model;
    Result together = new Search(fresh).lazyReads(lazy).threads(3).run();
    assertThat(together.toString()).isEqualTo(alone.toString());
    assertThat(together.size().transitions()).isEqualTo(alone.size().transitions());
  }

  /** Checks the shared states that goals are shown, and returns the calls that they are shown. */
  private static Set<List<Object>> explore(
      Blueprint blueprint, boolean lazy, Engine engine, Reference reference) {
    BlueprintModel system = new BlueprintModel(blueprint, List.of());
    Set<View> views = new HashSet<>();
    Set<List<Object>> sightings = new HashSet<>();
    system.model.mustReach(
        "nothing",
        state -> {
          views.add(system.view(state));
          return false;
        });
    system.model.mustSee(
        "nothing either",
        system.calls(1),
        (event, before) -> {
          sightings.add(List.of(event, system.view(before)));
          return false;
        });
    assertThat(new Search(system.model).engine(engine).lazyReads(lazy).run().rule())
        .contains("nothing");
    assertThat(views).as("shared states, lazy reads %s", lazy).isEqualTo(reference.views());
    return sightings;
  }
}
