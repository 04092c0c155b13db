package dev.podrace.cli.watch;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.util.zip.GZIPInputStream;

/** Turns a file's bytes into characters: gzip or not, UTF-8 or UTF-16 with a byte order mark. */
final class Decoding {
  private static final int GZIP = 0x1f8b;
  private static final int UTF_16_BIG_ENDIAN = 0xfeff;
  private static final int UTF_16_LITTLE_ENDIAN = 0xfffe;

  private Decoding() {}

  /** Bytes that are not valid are replaced: every field that is judged is ASCII. */
  static Reader open(InputStream bytes, Runnable onCutArchive) throws IOException {
    PushbackInputStream in = new PushbackInputStream(bytes, 2);
    if (peek(in) == GZIP) {
      in = new PushbackInputStream(gunzip(in, onCutArchive), 2);
    }
    int mark = peek(in);
    boolean wide = mark == UTF_16_BIG_ENDIAN || mark == UTF_16_LITTLE_ENDIAN;
    return new InputStreamReader(in, wide ? UTF_16 : UTF_8);
  }

  private static int peek(PushbackInputStream in) throws IOException {
    byte[] head = in.readNBytes(2);
    in.unread(head);
    return head.length < 2 ? -1 : ((head[0] & 0xff) << 8) | (head[1] & 0xff);
  }

  private static InputStream gunzip(InputStream in, Runnable onCut) throws IOException {
    InputStream neverDry =
        new FilterInputStream(in) {
          /** GZIPInputStream ends after a member if a pipe happens to be empty just then. */
          @Override
          public int available() {
            return 1;
          }
        };
    InputStream unpacked;
    try {
      unpacked = new GZIPInputStream(neverDry, 1 << 16);
    } catch (EOFException e) {
      throw new IOException("it ends within its gzip header", e);
    }
    return new FilterInputStream(unpacked) {
      private boolean cut;

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        try {
          return cut ? -1 : super.read(buffer, offset, length);
        } catch (EOFException e) {
          cut = true;
          onCut.run();
          return -1;
        }
      }
    };
  }
}
