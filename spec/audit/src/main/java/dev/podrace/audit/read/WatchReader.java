package dev.podrace.audit.read;

import dev.podrace.audit.rule.Observed;
import dev.podrace.kube.text.Field;
import dev.podrace.kube.text.TextException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one file, and gives each pod and event as soon as its text is complete. */
public final class WatchReader {
  public static final String HOW_TO_RECORD =
      "To record a watch, run: kubectl get pods --watch --output-watch-events -o json > pods.json";

  private static final int MOST_HELD_BACK = 1000;
  private static final List<String> WATCH_TYPES =
      List.of("ADDED", "MODIFIED", "DELETED", "BOOKMARK", "ERROR");

  private final boolean keepJson;
  private final Consumer<Unread> unread;
  private final Tape tape;
  private final Splitter splitter;

  /** The items of a small List that came in one piece. */
  private final Deque<Splitter.Found> items = new ArrayDeque<>();

  /** Held back until a pod or an event shows that this file is a watch. */
  private final List<Unread> early = new ArrayList<>();

  private boolean foundAny;
  private boolean foundOtherKind;
  private boolean foundStartTime;

  /**
   * Begins to read a stream, which stays the caller's to close.
   *
   * @param file what places and messages call the stream
   * @param keepJson whether each pod update is to carry its object as text
   * @param unread hears of each part that is passed over
   */
  public WatchReader(String file, InputStream in, boolean keepJson, Consumer<Unread> unread) {
    this.keepJson = keepJson;
    this.unread = unread;
    tape = new Tape(file, new Gunzip(in, this::loseGzip));
    splitter = new Splitter(tape, this::report);
  }

  /**
   * Returns the next pod or event, or null at the end.
   *
   * @throws TextException if the text is not a watch, is past a limit, or has a value that the API
   *     never gives
   */
  public @Nullable Observed next() throws IOException {
    for (Splitter.Found found = take(); found != null; found = take()) {
      Observed observed = readUnlessCut(found);
      if (observed != null) {
        foundAny = true;
        reportEarly();
        return observed;
      }
    }
    // A file with only a broken object, or a failure, is what a watch leaves that died at once.
    for (Unread part : early) {
      if (part.kind() == Unread.Kind.TEXT || part.kind() == Unread.Kind.OTHER_KIND) {
        Unread first = early.get(0);
        String cause = first.kind() == Unread.Kind.OBJECT ? "; " + first.message() : "";
        throw new TextException(
            first.place()
                + ": found no pod or event in JSON or YAML"
                + cause
                + ". "
                + HOW_TO_RECORD);
      }
    }
    reportEarly();
    return null;
  }

  private Splitter.@Nullable Found take() throws IOException {
    return items.isEmpty() ? splitter.next() : items.remove();
  }

  private void report(Unread part) {
    early.add(part);
    if (foundAny || early.size() > MOST_HELD_BACK) {
      reportEarly();
    }
  }

  private void reportEarly() {
    early.forEach(unread);
    early.clear();
  }

  private void loseGzip(Unread.Kind kind) {
    String what = kind == Unread.Kind.CUT_GZIP ? "cut off" : "damaged";
    report(
        new Unread(
            tape.furthest(),
            kind,
            "the gzip data is " + what + ", and the rest of its member is lost"));
  }

  /**
   * YAML that is cut off can be well-formed, so only its content gives it away. A pod counts as cut
   * off if it has no phase, or if it ends its watch and lacks the startTime that pods before it
   * had.
   */
  private @Nullable Observed readUnlessCut(Splitter.Found found) {
    try {
      if (!found.yaml() || !lacksItsEnd(found)) {
        return read(found);
      }
    } catch (TextException e) {
      if (found.closed() || !(foundAny || found.object().value().findValue("uid") != null)) {
        throw e;
      }
    }
    splitter.loseObject(found.place(), "");
    return null;
  }

  /** kubectl sorts the keys, so that a type, or else a phase and then a start time, comes last. */
  private boolean lacksItsEnd(Splitter.Found found) {
    Field outer = found.object();
    boolean wrapped = isWrapped(outer);
    Field object = wrapped ? outer.get("object") : outer;
    String kind = kind(object);
    if (!found.closed()
        && (wrapped ? !outer.has("type") : kind.isEmpty() && foundAny && !outer.has("metadata"))) {
      return true;
    }
    if (kind.equals("Event")) {
      return !found.closed() && !object.has("reason");
    }
    if (!kind.equals("Pod") || outer.get("type").scalar().equals("BOOKMARK")) {
      return kind.isEmpty() && wrapped;
    }
    Field status = object.get("status");
    boolean hadStartTime = foundStartTime;
    foundStartTime |= status.has("startTime");
    return status.has("phase")
        ? !found.closed()
            && hadStartTime
            && status.has("containerStatuses")
            && !status.has("startTime")
        : foundAny || object.get("metadata").has("uid");
  }

  private static boolean isWrapped(Field outer) {
    return outer.has("object") && !outer.has("metadata");
  }

  private @Nullable Observed read(Splitter.Found found) {
    Field outer = found.object();
    String type = isWrapped(outer) ? outer.get("type").oneOf(WATCH_TYPES) : "";
    Field object = isWrapped(outer) ? outer.get("object") : outer;
    String kind = kind(object);
    if (type.equals("BOOKMARK")) {
      return null;
    } else if (kind.equals("Event")) {
      return EventFields.read(found.place(), object);
    } else if (kind.equals("Pod")) {
      return PodFields.read(found.place(), object, type.equals("DELETED"), keepJson);
    } else if (type.equals("ERROR") || kind.equals("Status")) {
      String message =
          "the watch failed, so updates may be missing: " + object.get("message").scalar();
      report(new Unread(found.place(), Unread.Kind.WATCH_ERROR, message));
    } else if (kind.endsWith("List")
        || (kind.isEmpty() && object.value().size() == 1 && object.has("metadata"))) {
      object
          .get("items")
          .items()
          .forEach(item -> items.add(new Splitter.Found(found.place(), item, false, true)));
    } else if (!foundOtherKind) {
      foundOtherKind = true;
      String message = "skipped this object and any other that is not a Pod or an Event";
      report(new Unread(found.place(), Unread.Kind.OTHER_KIND, message));
    }
    return null;
  }

  /** The items of a list that comes straight from the API server have no kind. */
  private static String kind(Field object) {
    if (object.has("kind")) {
      return object.get("kind").scalar();
    }
    if (object.has("involvedObject") || object.has("regarding")) {
      return "Event";
    }
    return object.has("metadata") && object.get("spec").has("containers") ? "Pod" : "";
  }
}
