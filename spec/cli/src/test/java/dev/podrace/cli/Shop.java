package dev.podrace.cli;

import dev.podrace.cli.report.Origin;
import dev.podrace.cli.report.StressResults;
import dev.podrace.explorer.Event;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.spec.race.Race;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.world.Narrator;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Races for the report's tests, whose panels change and whose every word can be chosen. */
public final class Shop {
  /** Markup of every kind, a change of direction, and a word too long for any line. */
  public static final String HOSTILE =
      "\"'></script></style><img src=x onerror=alert(1)><script>alert(2)</script>&amp;\u202e"
          + "w".repeat(300);

  private Shop() {}

  /** A clerk turns the door's sign to "open", takes stock, and then turns it to "closed". */
  public static Race closing(String id, String word) {
    Rule rule = Rule.safety("stays-open" + word, "The shop never closes." + word);
    return race(id, word, rule, door(rule, word, "closed"), door(rule, word, "open"));
  }

  /** The same, but round and round. */
  public static Race flapping(String id) {
    Rule rule = Rule.liveness("opens-for-good", "In the end the shop stays open.");
    return race(id, "", rule, door(rule, "", "closed"), door(rule, "", "open"));
  }

  /** A run that is taller than any screen: the clerk sells a shelf's goods one by one. */
  public static Race sellingOut(String id, int goods) {
    Rule rule = Rule.safety("never-empty", "The shelf is never empty.");
    return race(id, "", rule, shelf(rule, goods, 0), shelf(rule, goods, 1));
  }

  private static Scenario shelf(Rule rule, int goods, int kept) {
    return effort -> {
      Model model = new Model(0);
      var shelf = model.register("shelf", goods);
      model
          .actor(
              "clerk",
              () -> {
                for (int left = goods - 1; left >= kept; left--) {
                  shelf.proxy().set(left);
                }
              })
          .startsWoken();
      model.always(rule.id(), state -> state.get(shelf) > 0);
      Narrator narrator =
          new Narrator() {
            @Override
            public Optional<String> tell(Step step) {
              return step.event().call().arguments().stream()
                  .findFirst()
                  .map(left -> "leaves " + left);
            }

            @Override
            public String laneOf(String actor) {
              return actor;
            }

            @Override
            public List<String> describe(State state) {
              return state.get(shelf) == goods
                  ? List.of("shelf: dusty, full", "sign: new stock")
                  : List.of("shelf: dusty");
            }
          };
      return new World(model, "It is morning.", List.of("one clerk"), narrator);
    };
  }

  public static StressResults stress(int shard, int shards, String variant, String verdict) {
    return new StressResults(
        Origin.now(shard, shards),
        "run",
        List.of(new StressResults.Row("Till " + shard, "lincheck", variant, verdict, 1200)),
        List.of());
  }

  private static Race race(String id, String word, Rule rule, Scenario buggy, Scenario fixed) {
    return new Race(
        id,
        "The shop closes" + word,
        word.isEmpty() ? List.of() : List.of("javascript:alert(3)", "a/b#1" + word),
        "A story." + word,
        "A repair." + word,
        rule,
        buggy,
        fixed,
        Map.of("one repair" + word, fixed));
  }

  private static Scenario door(Rule rule, String word, String last) {
    return effort -> {
      Model model = new Model(0);
      var door = model.register("door", "locked");
      var stock = model.register("stock", "uncounted");
      var clerk =
          model.actor(
              "clerk",
              () -> {
                door.proxy().set("open");
                stock.proxy().set("counted");
                door.proxy().set(last);
              });
      if (rule.kind() == Rule.Kind.SAFETY) {
        clerk.startsWoken();
        model.always(rule.id(), state -> !state.get(door).equals("closed"));
      } else {
        clerk.periodic();
        model.eventuallyAlways(rule.id(), state -> state.get(door).equals("open"));
      }
      Narrator narrator =
          new Narrator() {
            @Override
            public Optional<String> tell(Step step) {
              var call = step.event().call();
              return call.arguments().stream()
                  .findFirst()
                  .map(value -> "makes the " + call.target() + " " + value + word);
            }

            @Override
            public String laneOf(String actor) {
              return actor + word;
            }

            @Override
            public Optional<String> partyOf(Event event) {
              return Optional.of(event.call().target() + word);
            }

            @Override
            public List<String> describe(State state) {
              return List.of(
                  "door" + word + ": red, " + state.get(door) + word, "stock: " + state.get(stock));
            }
          };
      return new World(model, "It is morning." + word, List.of("one clerk" + word), narrator);
    };
  }
}
