package dev.podrace.stress.meeting;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Register;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Verdict;
import dev.podrace.model.assembly.Part;
import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.meeting.Activity.Account;
import dev.podrace.stress.meeting.Meeting.Ending;
import dev.podrace.stress.node.Around;
import dev.podrace.stress.node.IdleHost;
import dev.podrace.stress.node.NodeState;
import dev.podrace.stress.node.TestNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Has the explorer find every way in which a meeting can end. */
public final class Exploration implements TestNode.Source {
  /** The endings, and the calls of all the runs that lead to them. */
  public record Found(Set<Ending> endings, Footprints footprints) {}

  private final Model model = new Model(0);
  private final Map<String, Shared<?, ?>> parts = new TreeMap<>();
  private final List<Shared<?, Optional<Account>>> accounts = new ArrayList<>();
  private final Found found = new Found(new HashSet<>(), new Footprints());
  private final NodeState start;

  private Exploration(NodeState start) {
    this.start = start;
  }

  /** Each call on a component or port is a step, as in {@code podrace check}. */
  public static Found of(Meeting meeting) {
    return new Exploration(meeting.start()).search(meeting, actor -> {});
  }

  /** Each whole activity is a step, which is too coarse. */
  public static Found ofSerialRuns(Meeting meeting) {
    return new Exploration(meeting.start()).search(meeting, Actor::atomic);
  }

  @Override
  public <I, S> I objectOf(Part<I, S> part) {
    Shared<I, S> shared =
        model.share(
            part.name(),
            part.type(),
            start.of(part),
            state -> notingWrites(part, state),
            object -> part.snapshot().apply(part.type().cast(Around.targetOf(object))));
    parts.put(part.name(), shared);
    return shared.proxy();
  }

  private <I, S> I notingWrites(Part<I, S> part, S state) {
    I real = part.restore().apply(new Part.Context(Concurrency.LOCK_FREE, new IdleHost()), state);
    return Around.wrap(
        part.type(),
        real,
        (method, arguments, original) -> {
          try {
            return original.get();
          } finally {
            if (!part.snapshot().apply(real).equals(state)) {
              found.footprints().noteWrite(new Access(part.name(), method));
            }
          }
        });
  }

  private Found search(Meeting meeting, Consumer<Actor> grain) {
    TestNode node = new TestNode(this);
    for (Activity activity : meeting.activities()) {
      Shared<Register<Optional<Account>>, Optional<Account>> account =
          model.register("account of " + activity.name(), Optional.empty());
      accounts.add(account);
      Tap noting =
          (part, access, original) -> {
            found.footprints().noteCall(activity, access);
            return original.get();
          };
      Runnable pass = () -> account.proxy().set(Optional.of(activity.performOn(node, noting)));
      grain.accept(model.actor(activity.name(), pass).startsWoken());
    }
    model.always(
        "is noted if it is final",
        state -> {
          endingIn(state).ifPresent(found.endings()::add);
          return true;
        });
    Result result = new Search(model).run();
    if (result.verdict() != Verdict.HOLDS) {
      throw new IllegalStateException("the explorer did not finish " + meeting + ": " + result);
    }
    return found;
  }

  private Optional<Ending> endingIn(State state) {
    List<Account> given = accounts.stream().flatMap(each -> state.get(each).stream()).toList();
    if (given.size() < accounts.size()) {
      return Optional.empty();
    }
    Map<String, Object> states = new TreeMap<>();
    parts.forEach((name, part) -> states.put(name, state.get(part)));
    return Optional.of(new Ending(new NodeState(states), given));
  }
}
