package dev.podrace.cli;

import dev.podrace.cli.check.Library;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Register;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.spec.race.Race;
import dev.podrace.spec.race.Survey;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Narrator;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Races so small that the commands can be tested in milliseconds. */
public final class Toys {
  static final Rule ONE_SALE = Rule.safety("one-sale", "A seat is sold once.");
  static final Rule DELIVERED = Rule.liveness("delivered", "The letter arrives.");

  public static final Race DOUBLE_SALE = sale("double-sale", seat(false), seat(true));
  public static final Race LOST_LETTER =
      new Race(
          "lost-letter",
          "A failed send is not retried",
          List.of("post/office#2"),
          "The sender gives up.",
          "It tries again.",
          DELIVERED,
          letter(false),
          letter(true),
          Map.of("only the retry", letter(true)));

  public static final Library LIBRARY = library(DOUBLE_SALE, LOST_LETTER);

  private Toys() {}

  /** A pod on the host's network breaks a rule, and any other holds. */
  public static Library library(Race... races) {
    return new Library(
        List.of(races),
        List.of(new Survey("everything", "The whole shop", seat(true))),
        List.of(ONE_SALE, DELIVERED),
        pod -> seat(!pod.spec().hostNetwork()),
        2);
  }

  public static Race sale(String id, Scenario buggy, Scenario fixed) {
    return new Race(
        id,
        "Two clerks sell one seat",
        List.of("box/office#1"),
        "Both look before either writes.",
        "Look and write in one step.",
        ONE_SALE,
        buggy,
        fixed,
        Map.of());
  }

  public static Scenario seat(boolean atomic) {
    return effort -> {
      Model model = new Model(effort.budgetFor(0));
      var seat = model.register("seat", false);
      List<Shared<Register<Boolean>, Boolean>> tickets = new ArrayList<>();
      for (String clerk : List.of("ann", "bob")) {
        var ticket = model.register("ticket of " + clerk, false);
        tickets.add(ticket);
        Runnable sell =
            () -> {
              if (atomic ? seat.proxy().compareAndSet(false, true) : !seat.proxy().get()) {
                seat.proxy().set(true);
                ticket.proxy().set(true);
              }
            };
        model.actor(clerk, sell).startsWoken();
      }
      model.always(ONE_SALE.id(), state -> !tickets.stream().allMatch(state::get));
      return world(model, effort, "two clerks");
    };
  }

  public static Scenario letter(boolean retries) {
    return effort -> {
      Model model = new Model(effort.budgetFor(1));
      var box = model.register("box", false);
      Runnable send =
          () -> {
            do {
              try {
                box.proxy().set(true);
                return;
              } catch (IllegalStateException lost) {
                // Whether to go round again is the bug.
              }
            } while (retries);
          };
      model.actor("sender", send).startsWoken();
      model.fault(
          "the post fails", call -> call.target().equals("box"), new IllegalStateException("lost"));
      model.eventuallyAlways(DELIVERED.id(), state -> state.get(box));
      return world(model, effort, "budget " + effort.budgetFor(1));
    };
  }

  static World world(Model model, Effort effort, String bound) {
    Narrator narrator =
        new Narrator() {
          @Override
          public Optional<String> tell(Step step) {
            var call = step.event().call();
            return Optional.of(
                    (call.method().equals("get") ? "looks at the " : "marks the ") + call.target())
                .filter(unused -> !call.method().equals("start"));
          }

          @Override
          public String laneOf(String actor) {
            return actor.toUpperCase(Locale.ROOT);
          }

          @Override
          public List<String> describe(State state) {
            return List.of("the shop is shut");
          }
        };
    return new World(
        model, "The shop opens.", List.of("over " + effort.concurrency(), bound), narrator);
  }
}
