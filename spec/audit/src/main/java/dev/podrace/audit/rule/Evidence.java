package dev.podrace.audit.rule;

import java.time.Instant;
import java.util.List;

/** An update or an event in one line. It is far smaller than the object, so it can be kept. */
public record Evidence(Place place, String summary) {
  private static final List<String> SHOWN_CONDITIONS =
      List.of("Initialized", "ContainersReady", "Ready");
  private static final int LONGEST_MESSAGE = 160;

  /** Sums up an update. */
  public static Evidence of(PodUpdate update) {
    WatchedStatus status = update.status();
    StringBuilder text = new StringBuilder(update.metadata().name()).append(": ");
    text.append(status.phase());
    if (!status.reason().isEmpty()) {
      text.append(" (").append(status.reason()).append(')');
    }
    Instant deletion = update.metadata().deletionTimestamp();
    if (deletion != null) {
      text.append(update.deleted() ? ", gone" : ", to be gone by " + deletion);
    }
    if (!status.podIp().isEmpty()) {
      text.append(", IP ").append(status.podIp());
    }
    for (String type : SHOWN_CONDITIONS) {
      String value = status.condition(type).status();
      if (!value.isEmpty()) {
        text.append(", ").append(type).append('=').append(value);
      }
    }
    status.allContainers().forEach(container -> text.append("; ").append(describe(container)));
    return new Evidence(update.place(), text.toString());
  }

  static Evidence of(EventUpdate event) {
    String message = event.message().strip();
    if (message.length() > LONGEST_MESSAGE) {
      message = message.substring(0, LONGEST_MESSAGE) + "...";
    }
    return new Evidence(
        event.place(), "event " + event.reason() + " at " + event.last() + ": " + message);
  }

  private static String describe(WatchedContainer container) {
    return container.name()
        + " "
        + describe(container.state())
        + (container.isRunning() && container.isNotStarted() ? ", not started" : "")
        + (container.ready() ? ", ready" : ", not ready")
        + (container.restartCount() == 0 ? "" : ", restartCount " + container.restartCount());
  }

  static String describe(WatchedContainer.State state) {
    String reason = state.reason().isEmpty() ? "" : " (" + state.reason() + ")";
    return switch (state.kind()) {
      case NONE -> "without a state";
      case WAITING -> "waiting" + reason;
      case RUNNING -> "running";
      case TERMINATED -> "terminated with " + state.exitCode() + reason;
    };
  }
}
