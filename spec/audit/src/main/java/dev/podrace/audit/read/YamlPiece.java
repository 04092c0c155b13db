package dev.podrace.audit.read;

import dev.podrace.audit.rule.Place;
import dev.podrace.kube.text.Decoding;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of one YAML object: a document, or an item of a list less its dash. A parser cannot find
 * its end, since a watch that was resumed has no {@code ---} at the join.
 */
record YamlPiece(String text, End end) {
  enum End {
    /** A {@code ---} or the next item follows. */
    CLOSED,
    /** The input ends, or another watch begins on a new line. */
    OPEN,
    /** Another watch begins in mid-line. */
    CUT,
    /** It is no object, but what stands before a List's items. */
    LIST_HEAD
  }

  private static final Pattern KEY = Pattern.compile("[\"']?([a-z]\\w*)[\"']?:( |$)");
  private static final Pattern LIST_KIND = Pattern.compile("kind: \"?\\w*List\"?");

  /** The first two lines that kubectl prints, at the end of a line that was cut off. */
  private static final Pattern RESUMED =
      Pattern.compile(
          "(?<=.)(object:\\n  (action|apiVersion|kind): |type: ADDED\\nobject:|---\\n(apiVersion|kind|object|type):"
              + "|apiVersion: (events.k8s.io/)?v1\\n(kind|items|action|count|deprecated\\w+|eventTime):)");

  private static final List<String> FIRST_LINE_ENDS = List.of("object:", "ADDED", "---", "v1");

  /** Says whether a piece begins with this line. An indented key in quotes is JSON's. */
  static boolean begins(String line, int column) {
    return line.startsWith("- ")
        || line.startsWith("{")
        || (KEY.matcher(line).lookingAt() && (column == 0 || !line.startsWith("\"")));
  }

  /** Takes the piece at which the tape stands. Lines that are no part of it are made blank. */
  static YamlPiece take(Tape tape, Consumer<Unread> unread) throws IOException {
    String line = tape.peekLine(0, Tape.MAX_CHARACTERS + 1);
    int indent = tape.column();
    boolean item = line.startsWith("- ");
    boolean flow = line.startsWith("{");
    StringBuilder text =
        new StringBuilder(" ".repeat(indent)).append(item ? "  " + line.substring(2) : line);
    Set<String> keys = new HashSet<>(List.of(key(line)));
    boolean isList = LIST_KIND.matcher(line).matches();
    int ahead = line.length();
    int lines = 0;
    End end = line.equals("items:") ? End.LIST_HEAD : null;
    while (end == null && tape.peek(ahead + 1) >= 0) {
      String last = line;
      line = tape.peekLine(ahead + 1, Tape.MAX_CHARACTERS + 1);
      lines++;
      String content = line.replace("\ufeff", "").stripLeading();
      boolean outer = line.replace("\ufeff", "").length() - content.length() <= indent;
      String key = outer ? key(content) : "";
      int resumed = resumedAt(last, line);
      if (resumed >= 0) {
        tape.skip(ahead - last.length() + resumed);
        tape.breakLine();
        return new YamlPiece("", End.CUT);
      } else if (content.isEmpty() || !outer) {
        text.append('\n').append(line);
      } else if (content.startsWith("---") || content.equals("...")) {
        end = End.CLOSED;
      } else if (Decoding.TOOL_LINE.matcher(content).lookingAt() || content.startsWith("#")) {
        text.append('\n');
      } else if (item
          && (content.startsWith("-") || key.equals("kind") || key.equals("metadata"))) {
        end = End.CLOSED;
      } else if (content.startsWith("{")
          || content.startsWith("[")
          || (!key.isEmpty() && (item || beginsAnother(key, keys, isList)))) {
        end = End.OPEN;
      } else if (content.equals("items:")) {
        ahead += 1 + line.length();
        end = End.LIST_HEAD;
      } else if (flow || !key.isEmpty() || content.startsWith("- ")) {
        keys.add(key);
        isList |= LIST_KIND.matcher(content).matches();
        text.append('\n').append(line.replace("\ufeff", ""));
      } else {
        Place place = new Place(tape.place().file(), tape.place().line() + lines);
        unread.accept(new Unread(place, Unread.Kind.TEXT, Unread.STRAY_TEXT));
        text.append('\n');
      }
      ahead += end == null ? 1 + line.length() : 0;
    }
    tape.skip(ahead + 1);
    return new YamlPiece(end == End.LIST_HEAD ? "" : text.toString(), end == null ? End.OPEN : end);
  }

  private static int resumedAt(String last, String line) {
    if (FIRST_LINE_ENDS.stream().noneMatch(last::endsWith)) {
      return -1;
    }
    Matcher resumed = RESUMED.matcher(last + "\n" + line);
    return resumed.find() ? resumed.start() : -1;
  }

  private static String key(String line) {
    Matcher key = KEY.matcher(line);
    return key.lookingAt() ? key.group(1) : "";
  }

  /** A key comes again, or a watch with types meets one without, or a List is over. */
  private static boolean beginsAnother(String key, Set<String> keys, boolean isList) {
    return keys.contains(key)
        || (keys.contains("object") && (key.equals("apiVersion") || key.equals("kind")))
        || ((keys.contains("status") || keys.contains("object")) && key.equals("items"))
        || (keys.contains("metadata") && key.equals("object"))
        || (isList && !key.equals("metadata") && !key.equals("items"));
  }
}
