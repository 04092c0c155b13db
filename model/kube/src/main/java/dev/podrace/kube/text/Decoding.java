package dev.podrace.kube.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a file's bytes into text, and knows the lines that tools print around a document. */
public final class Decoding {
  /** The start of a line that kubectl, Helm, a shell or Markdown has put among the documents. */
  public static final Pattern TOOL_LINE =
      Pattern.compile(
          "(?i:warning|error): |[IWEF]\\d{4} \\d\\d:|Error from server|Unable to connect"
              + "|The connection to the server|No resources found|Flag --|\\^C|nohup: "
              + "|\\w+\\.go:\\d+: |```");

  private Decoding() {}

  /**
   * Returns the text, in which every line ends in a line feed. The bytes are UTF-8, unless a byte
   * order mark says otherwise. The mark is left in, as are those of files that were joined on.
   */
  public static Reader open(InputStream bytes, CodingErrorAction onBadBytes) throws IOException {
    PushbackInputStream in = new PushbackInputStream(bytes, 4);
    byte[] head = in.readNBytes(4);
    in.unread(head);
    Charset charset =
        Stream.of("UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE")
            .map(Charset::forName)
            .filter(each -> isMark(head, "\ufeff".getBytes(each)))
            .findFirst()
            .orElse(UTF_8);
    return new LineFeeds(
        new InputStreamReader(in, charset.newDecoder().onMalformedInput(onBadBytes)));
  }

  /** Makes a line feed of each carriage return, and of the pair. */
  private static final class LineFeeds extends FilterReader {
    private boolean afterReturn;

    LineFeeds(Reader in) {
      super(in);
    }

    @Override
    public int read(char[] text, int offset, int length) throws IOException {
      int count = super.read(text, offset, length);
      int end = offset;
      for (int at = offset; at < offset + count; at++) {
        char next = text[at];
        if (next != '\n' || !afterReturn) {
          text[end++] = next == '\r' ? '\n' : next;
        }
        afterReturn = next == '\r';
      }
      return count < 0 ? -1 : end - offset;
    }
  }

  private static boolean isMark(byte[] head, byte[] mark) {
    return Arrays.equals(Arrays.copyOf(head, mark.length), mark);
  }

  /** Returns a failure's cause in words: Java's message for the common ones is only a name. */
  public static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (e instanceof CharacterCodingException) {
      return "it is not UTF-8 text, nor UTF-16 with a byte order mark; save it as UTF-8";
    }
    return e instanceof FileAlreadyExistsException
        ? e.getMessage() + " is not a folder"
        : String.valueOf(e.getMessage());
  }
}
