package dev.podrace.stress.across;

import static org.assertj.core.api.Assertions.assertThat;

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
import dev.podrace.stress.across.Meeting.Ending;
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
final class Exploration implements TestNode.Source {
  private final Model model = new Model(0);
  private final Map<String, Shared<?, ?>> parts = new TreeMap<>();
  private final List<Shared<?, Optional<Object>>> replies = new ArrayList<>();
  private final NodeState start;

  private Exploration(NodeState start) {
    this.start = start;
  }

  /** Each call on a component or port is a step, as in {@code podrace check}. */
  static Set<Ending> endingsOf(Meeting meeting) {
    return new Exploration(meeting.start()).search(meeting, actor -> {});
  }

  /** Each whole activity is a step, which is too coarse. */
  static Set<Ending> serialEndingsOf(Meeting meeting) {
    return new Exploration(meeting.start()).search(meeting, Actor::atomic);
  }

  @Override
  public <I, S> I objectOf(Part<I, S> part) {
    Shared<I, S> shared =
        model.share(
            part.name(),
            part.type(),
            start.of(part),
            state ->
                part.restore()
                    .apply(new Part.Context(Concurrency.LOCK_FREE, new IdleHost()), state),
            part.snapshot());
    parts.put(part.name(), shared);
    return shared.proxy();
  }

  private Set<Ending> search(Meeting meeting, Consumer<Actor> grain) {
    TestNode node = new TestNode(this);
    for (Activity activity : meeting.activities()) {
      Shared<Register<Optional<Object>>, Optional<Object>> reply =
          model.register("reply of " + activity.name(), Optional.empty());
      replies.add(reply);
      Runnable pass = () -> reply.proxy().set(Optional.of(activity.action().apply(node)));
      grain.accept(model.actor(activity.name(), pass).startsWoken());
    }
    Set<Ending> endings = new HashSet<>();
    model.always(
        "is noted if it is final",
        state -> {
          endingIn(state).ifPresent(endings::add);
          return true;
        });
    Result result = new Search(model).run();
    assertThat(result.verdict()).as("%s", result).isEqualTo(Verdict.HOLDS);
    return endings;
  }

  private Optional<Ending> endingIn(State state) {
    List<Object> given = replies.stream().flatMap(reply -> state.get(reply).stream()).toList();
    if (given.size() < replies.size()) {
      return Optional.empty();
    }
    Map<String, Object> states = new TreeMap<>();
    parts.forEach((name, part) -> states.put(name, state.get(part)));
    return Optional.of(new Ending(new NodeState(states), given));
  }
}
