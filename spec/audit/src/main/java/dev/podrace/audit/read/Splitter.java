package dev.podrace.audit.read;

import static java.util.Objects.requireNonNull;

import dev.podrace.audit.rule.Place;
import dev.podrace.kube.text.Decoding;
import dev.podrace.kube.text.Field;
import dev.podrace.kube.text.JsonReader;
import dev.podrace.kube.text.Source;
import dev.podrace.kube.text.TextException;
import dev.podrace.kube.text.YamlReader;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects of a watch, one at a time, in JSON and YAML alike. The items of a List count as
 * objects, so a file has no limit. After text that is no object, or a broken one, it looks for the
 * next whole object, which may begin in mid-line if a watch was killed and resumed.
 */
final class Splitter {
  private static final int MAX_VALUES = 250_000;

  /** So much of a line tells what it is. */
  private static final int LINE_START = 100;

  private static final Pattern TABLE_HEADER =
      Pattern.compile("(EVENT|NAMESPACE|NAME|LAST SEEN)\\s+[A-Z]");
  private static final Pattern NO_CONTENT =
      Pattern.compile("#|%YAML|\\.\\.\\.$|" + Decoding.TOOL_LINE);

  /** White space, the mark of a file that was joined on, and the hole that log rotation leaves. */
  private static final String BLANKS = " \t\n\ufeff\0";

  private enum OpenList {
    NONE,
    ARRAY,
    ITEMS
  }

  /**
   * An object's tree.
   *
   * @param yaml whether it is YAML in block style, which is well-formed even when it is cut off
   * @param closed whether something after it shows that its writer got to the end
   */
  record Found(Place place, Field object, boolean yaml, boolean closed) {}

  private final Tape tape;
  private final Consumer<Unread> unread;
  private OpenList list = OpenList.NONE;

  /** Where a JSON list began whose end is still to come, unless a loss in it has been told. */
  private @Nullable Place unfinishedList;

  /** What was last reported, if no object has been found since. */
  private Unread.@Nullable Kind lost;

  Splitter(Tape tape, Consumer<Unread> unread) {
    this.tape = tape;
    this.unread = unread;
  }

  /** Returns the next object, or null at the end. */
  @Nullable Found next() throws IOException {
    for (int next = tape.peek(0); next >= 0; next = tape.peek(0)) {
      if (BLANKS.indexOf(next) >= 0 || (next == ',' && list != OpenList.NONE)) {
        tape.skip(1);
        if (next == '\ufeff' || next == 0) {
          tape.breakLine();
        }
        continue;
      }
      Found found =
          next == '{' && (isJson() || !tape.startsLine() || lost != null) ? json() : other(next);
      if (found != null) {
        lost = null;
        return found;
      }
    }
    closeList();
    return null;
  }

  /** kubectl's KYAML has braces too, but its keys have no quotes. */
  private boolean isJson() throws IOException {
    return !Character.isLetter(tape.peek(afterBlanks(1)));
  }

  private int afterBlanks(int from) throws IOException {
    int ahead = from;
    while (tape.peek(ahead) > 0 && BLANKS.indexOf(tape.peek(ahead)) >= 0) {
      ahead++;
    }
    return ahead;
  }

  private @Nullable Found other(int next) throws IOException {
    boolean startsLine = tape.startsLine();
    Place place = tape.place();
    if (next == '['
        && (lost == null || tape.column() == 0)
        && "{]".indexOf(tape.peek(afterBlanks(1))) >= 0) {
      openList(OpenList.ARRAY, 1);
      return null;
    }
    if (next == ']' && list != OpenList.NONE && lost == null) {
      leaveList();
      return null;
    }
    String line = tape.peekLine(0, LINE_START);
    if (startsLine && line.startsWith("---")) {
      tape.skip(3);
      tape.breakLine();
      lost = null;
    } else if (NO_CONTENT.matcher(line).lookingAt()) {
      skipText(line.startsWith("^C"));
    } else if (startsLine && TABLE_HEADER.matcher(line).lookingAt()) {
      throw new TextException(
          place
              + ": this is kubectl's table, which leaves out what the rules need. "
              + WatchReader.HOW_TO_RECORD);
    } else if (startsLine && YamlPiece.begins(line, tape.column())) {
      return yaml();
    } else {
      if (lost == null) {
        lose(place, Unread.Kind.TEXT, Unread.STRAY_TEXT);
      }
      skipText(true);
    }
    return null;
  }

  /** Moves to the end of the line, or to a brace before that. */
  private void skipText(boolean stopsAtBrace) throws IOException {
    do {
      tape.skip(1);
    } while (tape.peek(0) >= 0 && tape.peek(0) != '\n' && !(stopsAtBrace && tape.peek(0) == '{'));
  }

  private @Nullable Found json() throws IOException {
    Place place = tape.place();
    try (JsonReader reader = new JsonReader(source(place), tape.ahead(), true)) {
      Field object;
      try {
        object = requireNonNull(reader.next());
      } catch (TextException.Malformed e) {
        if (!blankToolLine(reader.taken())) {
          if (lost != Unread.Kind.OBJECT || tape.column() == 0) {
            loseObject(place, tape.peek(reader.taken()) < 0 ? "" : e.getMessage());
          }
          tape.skip(1);
        }
        return null;
      }
      if (reader.atItems()) {
        openList(OpenList.ITEMS, reader.taken());
        return null;
      }
      tape.skip(reader.taken());
      // The parts of a broken object are well-formed too, and some look much like a pod.
      boolean whole =
          (object.has("object") && object.has("type"))
              || (object.has("metadata")
                  && (object.has("kind") || object.has("status") || object.has("reason")));
      return lost == null || whole ? new Found(place, object, false, true) : null;
    }
  }

  /** Blanks the line at which the parser stopped, if standard error put it among an object's. */
  private boolean blankToolLine(int stop) throws IOException {
    int start = stop - 1;
    while (start > 0 && tape.peek(start - 1) != '\n') {
      start--;
    }
    if (start <= 0 || !Decoding.TOOL_LINE.matcher(tape.peekLine(start, LINE_START)).lookingAt()) {
      return false;
    }
    int length = tape.peek(start) == '^' ? 2 : tape.peekLine(start, Tape.MAX_CHARACTERS).length();
    tape.overwrite(start, length, ' ');
    return true;
  }

  private void openList(OpenList opened, int length) {
    closeList();
    list = opened;
    unfinishedList = tape.place();
    lost = null;
    tape.skip(length);
  }

  /** What follows a List's items is made an object of its own, with no items. */
  private void leaveList() throws IOException {
    if (list == OpenList.ITEMS) {
      int comma = afterBlanks(1);
      tape.overwrite(comma, tape.peek(comma) == ',' ? 1 : 0, ' ');
      tape.overwrite(0, 1, '{');
      json();
    } else {
      tape.skip(1);
    }
    list = OpenList.NONE;
    unfinishedList = null;
  }

  private void closeList() {
    if (unfinishedList != null) {
      lose(unfinishedList, Unread.Kind.OBJECT, "this list is cut off; its whole items were judged");
    }
  }

  private @Nullable Found yaml() throws IOException {
    Place place = tape.place();
    YamlPiece piece = YamlPiece.take(tape, unread);
    if (piece.end() == YamlPiece.End.CUT) {
      loseObject(place, "");
      return null;
    }
    try {
      Source source = source(place);
      List<Field> documents = YamlReader.read(source, piece.text());
      if (!source.duplicates().isEmpty()) {
        loseObject(place, source.duplicates().get(0).message());
      } else if (!documents.isEmpty()) {
        return new Found(place, documents.get(0), true, piece.end() == YamlPiece.End.CLOSED);
      }
    } catch (TextException.Malformed e) {
      loseObject(place, e.getMessage());
    }
    return null;
  }

  private static Source source(Place place) {
    return new Source(place.file(), place.line(), MAX_VALUES, false);
  }

  /** Reports an object that cannot be used, with the parser's message if there is one. */
  void loseObject(Place place, @Nullable String cause) {
    lose(
        place,
        Unread.Kind.OBJECT,
        cause == null || cause.isEmpty()
            ? "skipped this object, which is cut off"
            : "skipped this object, which is cut off or damaged (" + cause + ")");
  }

  private void lose(Place place, Unread.Kind kind, String message) {
    lost = kind;
    if (kind == Unread.Kind.OBJECT) {
      unfinishedList = null;
    }
    unread.accept(new Unread(place, kind, message));
  }
}
