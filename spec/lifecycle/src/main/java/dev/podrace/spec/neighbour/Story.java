package dev.podrace.spec.neighbour;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.podrace.explorer.Event;
import dev.podrace.explorer.Step;
import dev.podrace.spec.controller.Controller;
import dev.podrace.spec.world.Narrator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the neighbours' narrators share: lanes, restarts and how a failed call reads. */
public abstract class Story implements Narrator {
  private final Rig<?> rig;

  /** Creates a narrator for the rig's actors. */
  protected Story(Rig<?> rig) {
    this.rig = rig;
  }

  /** Says what a call asks for, whatever came of it, or returns null for book-keeping. */
  protected abstract @Nullable String action(Event event);

  /** Says what a call that did not fail returned, or returns null if that tells nothing. */
  protected abstract @Nullable String reply(Event event);

  @Override
  public Optional<String> tell(Step step) {
    Event event = step.event();
    return switch (event.call().method()) {
      case "start", "wake" -> Optional.empty();
      case "restart" -> Optional.of("restarts, and loses its memory");
      case "throw" -> Optional.of("crashes: " + event.error());
      default -> Optional.ofNullable(action(event)).map(action -> action + outcome(step));
    };
  }

  @Override
  public String laneOf(String actor) {
    return rig.laneOf(actor).orElse(actor);
  }

  /** Lists things with commas, or says "none". */
  protected static String listed(Stream<?> things) {
    String text = things.map(String::valueOf).collect(joining(", "));
    return text.isEmpty() ? "none" : text;
  }

  /** Returns the elements of a reply that is a list or an {@code Optional}. */
  protected static <T> Stream<T> replied(Event event, Class<T> type) {
    Object reply = requireNonNull(event.reply());
    return (reply instanceof Optional<?> one ? one.stream() : ((List<?>) reply).stream())
        .map(type::cast);
  }

  private String outcome(Step step) {
    if (step.fault() != null) {
      return step.fault().equals(Controller.TIMES_OUT)
          ? ": the call times out, but takes effect"
          : ": the call fails";
    }
    String error = step.event().error();
    if (error != null) {
      return ": refused, " + error.substring(error.indexOf(':') + 1).trim();
    }
    String reply = reply(step.event());
    return reply == null ? "" : ": " + reply;
  }
}
