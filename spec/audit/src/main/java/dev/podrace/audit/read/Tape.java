package dev.podrace.audit.read;

import dev.podrace.audit.rule.Place;
import dev.podrace.kube.text.Decoding;
import dev.podrace.kube.text.TextException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A text in which one may look ahead, so that an object which proves broken can be searched for the
 * start of the next. It asks for more input only when it has none, so a live pipe is not held up.
 */
final class Tape {
  /** How far one may look: the limit on one object. */
  static final int MAX_CHARACTERS = 8 << 20;

  private static final int CHUNK = 1 << 13;

  private final String file;
  private final InputStream bytes;
  private @Nullable Reader in;
  private char[] text = new char[16 * CHUNK];
  private int position;
  private int end;
  private int line = 1;
  private int column;
  private int indent;
  private boolean exhausted;

  Tape(String file, InputStream bytes) {
    this.file = file;
    this.bytes = bytes;
  }

  Place place() {
    return new Place(file, line);
  }

  /** Returns the line up to which input has arrived. */
  Place furthest() {
    return new Place(
        file,
        line
            + (int)
                CharBuffer.wrap(text, position, end - position)
                    .chars()
                    .filter(c -> c == '\n')
                    .count());
  }

  /** Returns how many characters of this line are behind. */
  int column() {
    return column;
  }

  /** Returns the character so far ahead, or -1 beyond the end. */
  int peek(int ahead) throws IOException {
    while (position + ahead >= end && !exhausted) {
      fill();
    }
    return position + ahead < end ? text[position + ahead] : -1;
  }

  /** Returns the text from so far ahead to the end of its line, or the start of it. */
  String peekLine(int ahead, int longest) throws IOException {
    int length = 0;
    while (length < longest && peek(ahead + length) >= 0 && peek(ahead + length) != '\n') {
      length++;
    }
    return length == 0 ? "" : new String(text, position + ahead, length);
  }

  /** Moves over characters that have been looked at. */
  void skip(int count) {
    for (int stop = Math.min(end, position + count); position < stop; position++) {
      if (text[position] == '\n') {
        line++;
        breakLine();
      } else if (column++ == indent && text[position] == ' ') {
        indent++;
      }
    }
  }

  /** Says whether only spaces of this line are behind. */
  boolean startsLine() {
    return column == indent;
  }

  /** Has what follows count as the start of a line, as when another file begins here. */
  void breakLine() {
    column = 0;
    indent = 0;
  }

  void overwrite(int ahead, int count, char with) {
    Arrays.fill(text, position + ahead, position + ahead + count, with);
  }

  /** Returns a view of all that is ahead, which does not move the tape. */
  Reader ahead() {
    return new Reader() {
      private int ahead;

      @Override
      public int read(char[] out, int offset, int length) throws IOException {
        if (peek(ahead) < 0) {
          return -1;
        }
        int count = Math.min(length, end - position - ahead);
        System.arraycopy(text, position + ahead, out, offset, count);
        ahead += count;
        return count;
      }

      @Override
      public void close() {}
    };
  }

  private void fill() throws IOException {
    int kept = end - position;
    if (kept > MAX_CHARACTERS) {
      throw new TextException(
          place() + ": no object ends within the limit of " + (MAX_CHARACTERS >> 20) + " MiB");
    }
    if (end + CHUNK > text.length) {
      text = Arrays.copyOfRange(text, position, position + 2 * kept + 16 * CHUNK);
      position = 0;
      end = kept;
    }
    if (in == null) {
      // Every field that is judged is ASCII, and a cut can leave half a character.
      in = Decoding.open(bytes, CodingErrorAction.REPLACE);
    }
    int count = in.read(text, end, CHUNK);
    exhausted = count < 0;
    end += Math.max(0, count);
  }
}
