package dev.podrace.cli.watch;

import dev.podrace.spec.audit.Place;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;

/**
 * A watch's text, with the lines that are no part of an object made blank. It never waits for more
 * input while it has some to give, so a live pipe is not held up.
 *
 * <p>Line ends are passed on only when something follows them. A parser therefore meets the end of
 * the input right where an object was cut off.
 */
final class WatchText extends Reader {
  /** What the first line of an object showed the file to be. */
  enum Syntax {
    UNKNOWN,
    JSON,
    YAML
  }

  private static final Pattern KUBECTL_MESSAGE =
      Pattern.compile(
          "(?i:warning|error): |[IWEF]\\d{4} \\d\\d:|Error from server|Unable to connect"
              + "|The connection to the server|No resources found|Flag --|\\^C");
  private static final Pattern TABLE_HEADER =
      Pattern.compile("(EVENT|NAMESPACE|NAME|LAST SEEN)\\s+[A-Z]");
  private static final Pattern YAML_START =
      Pattern.compile("---|- |%YAML|[\"']?[a-z]\\w*[\"']?:( |$)");
  private static final Pattern JSON_WORD = Pattern.compile("(true|false|null)\\b|.*\":");
  private static final String JSON_PUNCTUATION = "{}[]\",:-0123456789";
  private static final char BYTE_ORDER_MARK = '\ufeff';

  private final String file;
  private final Reader in;
  private final Limits limits;
  private final char[] buffer = new char[1 << 16];
  private int position;
  private int end;
  private boolean exhausted;

  private Syntax syntax = Syntax.UNKNOWN;
  private int line = 1;
  private boolean atLineStart = true;
  private boolean afterCarriageReturn;
  private int owedLineEnds;

  /** The start of a line, which was read to judge it and is still to be passed on. */
  private final StringBuilder held = new StringBuilder();

  private int heldPosition;
  private int strayLines;
  private int firstStrayLine;

  WatchText(String file, Reader in, Limits limits) {
    this.file = file;
    this.in = in;
    this.limits = limits;
  }

  /** Reads up to the first object, and returns UNKNOWN if there is none. */
  Syntax syntax() throws IOException {
    while (syntax == Syntax.UNKNOWN && fill()) {
      beginLine();
    }
    return syntax;
  }

  /** Says whether the end of the input has been met. */
  boolean exhausted() {
    return exhausted;
  }

  /** Returns how many skipped lines were neither blank nor a known message of kubectl. */
  int strayLines() {
    return strayLines;
  }

  Place firstStrayLine() {
    return new Place(file, firstStrayLine);
  }

  @Override
  public int read(char[] out, int offset, int length) throws IOException {
    int count = 0;
    while (count < length) {
      if (!atLineStart && owedLineEnds > 0) {
        owedLineEnds--;
        out[offset + count++] = '\n';
      } else if (heldPosition < held.length()) {
        out[offset + count++] = held.charAt(heldPosition++);
      } else if (position == end && (count > 0 || !fill())) {
        break;
      } else if (!atLineStart) {
        count += copyLine(out, offset + count, length - count);
      } else if (count > 0 && !lineIsBuffered()) {
        break;
      } else {
        beginLine();
      }
    }
    return count == 0 && length > 0 ? -1 : count;
  }

  private boolean fill() throws IOException {
    if (position == end && !exhausted) {
      position = 0;
      end = Math.max(0, in.read(buffer));
      exhausted = end == 0;
    }
    return position < end;
  }

  private boolean lineIsBuffered() {
    return lineEnd(end) < end;
  }

  private int lineEnd(int limit) {
    int at = position;
    while (at < limit && buffer[at] != '\n' && buffer[at] != '\r') {
      at++;
    }
    return at;
  }

  private int copyLine(char[] out, int offset, int room) {
    int limit = Math.min(end, position + room);
    int count = lineEnd(limit) - position;
    limits.countCharacters(count);
    System.arraycopy(buffer, position, out, offset, count);
    position += count;
    atLineStart = position < limit;
    return count;
  }

  /** Takes a line end, or a line that is to be skipped, or finds that a line is to be kept. */
  private void beginLine() throws IOException {
    char first = buffer[position];
    boolean secondHalf = afterCarriageReturn && first == '\n';
    afterCarriageReturn = first == '\r';
    if (secondHalf || first == BYTE_ORDER_MARK) {
      position++;
    } else if (first == '\n' || first == '\r') {
      limits.countCharacters(1);
      position++;
      line++;
      owedLineEnds++;
    } else {
      held.setLength(0);
      heldPosition = 0;
      atLineStart = !keepsLine();
      if (atLineStart) {
        held.setLength(0);
      }
    }
  }

  private boolean keepsLine() throws IOException {
    if (syntax == Syntax.UNKNOWN) {
      while (fill() && isIndent(buffer[position])) {
        hold(position + 1);
      }
      if (position < end && (buffer[position] == '{' || buffer[position] == '[')) {
        syntax = Syntax.JSON;
        return true;
      }
    } else if (isIndent(buffer[position]) || JSON_PUNCTUATION.indexOf(buffer[position]) >= 0) {
      return true;
    }
    while (fill() && lineEnd(position + 1) > position) {
      hold(lineEnd(end));
    }
    return keeps(held.toString().strip());
  }

  private static boolean isIndent(char c) {
    return c == ' ' || c == '\t';
  }

  private void hold(int until) {
    limits.countCharacters(until - position);
    held.append(buffer, position, until - position);
    position = until;
  }

  private boolean keeps(String text) {
    if (text.isEmpty()
        || text.startsWith("#")
        || text.startsWith("```")
        || KUBECTL_MESSAGE.matcher(text).lookingAt()) {
      return false;
    }
    if (TABLE_HEADER.matcher(text).lookingAt()) {
      throw new WatchException(
          new Place(file, line),
          "this is kubectl's table, which leaves out what the rules need. "
              + WatchReader.HOW_TO_RECORD);
    }
    if (syntax == Syntax.UNKNOWN && YAML_START.matcher(text).lookingAt()) {
      syntax = Syntax.YAML;
    }
    // Damaged JSON goes to the parser, which says what is wrong with it.
    if (syntax == Syntax.YAML || (syntax == Syntax.JSON && JSON_WORD.matcher(text).lookingAt())) {
      return true;
    }
    if (strayLines++ == 0) {
      firstStrayLine = line;
    }
    return false;
  }

  /** Leaves the input open: it belongs to the caller. */
  @Override
  public void close() {}
}
