package dev.podrace.cli.watch;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.watch.WatchText.Syntax;
import dev.podrace.spec.audit.Observed;
import dev.podrace.spec.audit.Place;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one file, and hands on each pod and event as soon as its text is complete. */
public final class WatchReader {
  public static final String HOW_TO_RECORD =
      "To record a watch, run: kubectl get pods --watch --output-watch-events -o json > pods.json";

  private static final List<String> WATCH_TYPES =
      List.of("ADDED", "MODIFIED", "DELETED", "BOOKMARK", "ERROR");

  private final String file;
  private final boolean keepJson;
  private final Consumer<Observed> observer;
  private final Consumer<String> warnings;
  private final Limits limits;
  private boolean foundAny;
  private boolean cutOff;
  private boolean archiveCutOff;
  private @Nullable Place firstOtherObject;

  private WatchReader(
      String file, boolean keepJson, Consumer<Observed> observer, Consumer<String> warnings) {
    this.file = file;
    this.keepJson = keepJson;
    this.observer = observer;
    this.warnings = warnings;
    this.limits = new Limits(file);
  }

  /**
   * Reads a stream to its end, and leaves it open.
   *
   * @param file what places and messages call the stream
   * @param keepJson whether each pod update is to carry its object as text
   * @throws WatchException if the text is not a watch, or is past a limit
   */
  public static void read(
      String file,
      InputStream in,
      boolean keepJson,
      Consumer<Observed> observer,
      Consumer<String> warnings)
      throws IOException {
    new WatchReader(file, keepJson, observer, warnings).read(in);
  }

  private void read(InputStream in) throws IOException {
    WatchText text = new WatchText(file, Decoding.open(in, () -> archiveCutOff = true), limits);
    Syntax syntax = text.syntax();
    if (syntax != Syntax.UNKNOWN) {
      readObjects(text, syntax == Syntax.YAML);
    }
    if (cutOff) {
      warnings.accept(
          limits.object()
              + ": the input is cut off in or after this object; all that is whole was judged");
    } else if (archiveCutOff) {
      warnings.accept(file + ": the gzip data is cut off; all that is whole was judged");
    }
    if (!foundAny && (firstOtherObject != null || text.strayLines() > 0)) {
      throw new WatchException(
          firstOtherObject != null ? firstOtherObject : text.firstStrayLine(),
          "found no pod or event in JSON or YAML. " + HOW_TO_RECORD);
    }
    if (firstOtherObject != null) {
      warnings.accept(
          firstOtherObject + ": skipped this object and any other that is not a Pod or an Event");
    }
    if (text.strayLines() > 0) {
      int more = text.strayLines() - 1;
      warnings.accept(
          text.firstStrayLine()
              + ": skipped this line, which is no part of an object"
              + (more == 0 ? "" : ", and " + more + " more"));
    }
  }

  private void readObjects(WatchText text, boolean yaml) throws IOException {
    Tokens tokens = yaml ? new YamlTokens(text) : new JsonTokens(text);
    // YAML that is cut off can be well-formed, so that only its content gives it away.
    BiConsumer<Place, ObjectNode> objects =
        (place, object) -> take(new Fields(place, object), yaml && text.exhausted() && foundAny);
    try {
      new ObjectStream(file, tokens, limits, objects).readAll();
    } catch (Tokens.SyntaxError e) {
      if (!text.exhausted()) {
        throw new WatchException(
            new Place(file, e.line), e.getMessage() + (foundAny ? "" : ". " + HOW_TO_RECORD));
      }
      cutOff = true;
    }
  }

  private void take(Fields object, boolean mayBeCutOff) {
    Observed observed;
    try {
      observed = unwrap(object, mayBeCutOff);
    } catch (Fields.Invalid e) {
      if (!mayBeCutOff) {
        throw new WatchException(object.place(), String.valueOf(e.getMessage()));
      }
      cutOff = true;
      return;
    }
    if (observed != null) {
      foundAny = true;
      observer.accept(observed);
    }
  }

  private @Nullable Observed unwrap(Fields outer, boolean mayBeCutOff) {
    boolean wrapped = outer.has("object") && !outer.has("metadata");
    String type = wrapped ? outer.oneOf("type", WATCH_TYPES) : "";
    Fields object = wrapped ? outer.mapping("object") : outer;
    String kind = kind(object);
    if (type.equals("BOOKMARK")) {
      return null;
    }
    if (type.equals("ERROR") || kind.equals("Status")) {
      warnings.accept(
          outer.place()
              + ": the watch failed, so updates may be missing: "
              + object.text("message"));
      return null;
    }
    if (kind.equals("Event")) {
      return EventFields.read(object);
    }
    if (mayBeCutOff
        && (!object.has("metadata")
            || (kind.equals("Pod") && !object.mapping("status").has("phase")))) {
      throw object.error("status", "has no phase");
    }
    if (kind.equals("Pod")) {
      return PodFields.read(object, type.equals("DELETED"), keepJson);
    }
    if (firstOtherObject == null) {
      firstOtherObject = outer.place();
    }
    return null;
  }

  /** The items of a list that comes straight from the API server have no kind. */
  private static String kind(Fields object) {
    if (object.has("kind")) {
      return object.text("kind");
    }
    if (object.has("involvedObject") || object.has("regarding")) {
      return "Event";
    }
    return object.mapping("spec").has("containers") ? "Pod" : "";
  }
}
