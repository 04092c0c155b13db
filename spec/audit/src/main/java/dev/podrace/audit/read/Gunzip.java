package dev.podrace.audit.read;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.io.SequenceInputStream;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * The content of plain text and gzip members in any order, as appending to a file leaves them.
 * {@link GZIPInputStream} alone drops text that follows a member, and takes the member after one
 * that is cut off for its rest. So it is handed only the bytes up to the next gzip header.
 */
final class Gunzip extends InputStream {
  private static final int BUFFER = 1 << 16;
  private static final int HEADER = 10;
  private static final int TRAILER = 8;

  /** In hex. Packed data has one by chance only once in some hundred gigabytes. */
  private static final Pattern HEADER_FORM =
      Pattern.compile("1f8b08([01].{9}0[024](0[0-9a-d]|13|ff)|.{0,12})");

  private final PushbackInputStream bytes;
  private final Consumer<Unread.Kind> onLoss;
  private @Nullable Member member;

  Gunzip(InputStream bytes, Consumer<Unread.Kind> onLoss) {
    this.bytes = new PushbackInputStream(bytes, 2 * BUFFER);
    this.onLoss = onLoss;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] out, int offset, int length) throws IOException {
    while (true) {
      try {
        int count =
            member == null ? readUpToHeader(out, offset, length) : member.read(out, offset, length);
        if (count >= 0 || (member == null && peek(1).isEmpty())) {
          return count;
        }
        member = member == null ? new Member(bytes.readNBytes(HEADER)) : null;
      } catch (EOFException | ZipException e) {
        onLoss.accept(e instanceof ZipException ? Unread.Kind.DAMAGED_GZIP : Unread.Kind.CUT_GZIP);
        member = null;
        new Packed().transferTo(OutputStream.nullOutputStream());
      }
    }
  }

  /** Returns -1 at a header, as at the end. */
  private int readUpToHeader(byte[] out, int offset, int length) throws IOException {
    int count = bytes.read(out, offset, Math.min(length, BUFFER));
    for (int at = 0; at < count; at++) {
      if (out[offset + at] == 0x1f && (at + 1 == count || out[offset + at + 1] == (byte) 0x8b)) {
        bytes.unread(out, offset + at, count - at);
        return at > 0
            ? at
            : HEADER_FORM.matcher(peek(HEADER)).matches() ? -1 : bytes.read(out, offset, 1);
      }
    }
    return count;
  }

  private String peek(int count) throws IOException {
    byte[] next = bytes.readNBytes(count);
    bytes.unread(next);
    return HexFormat.of().formatHex(next);
  }

  /** The bytes up to the next header. */
  private final class Packed extends InputStream {
    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] out, int offset, int length) throws IOException {
      return readUpToHeader(out, offset, length);
    }
  }

  /** One member, after which the stream stands just behind its trailer. */
  private final class Member extends GZIPInputStream {
    Member(byte[] header) throws IOException {
      super(new SequenceInputStream(new ByteArrayInputStream(header), new Packed()), BUFFER);
    }

    @Override
    public int read(byte[] out, int offset, int length) throws IOException {
      int count = super.read(out, offset, length);
      int beyond = inf.getRemaining() - TRAILER;
      if (count < 0) {
        bytes.unread(buf, len - Math.max(0, beyond), Math.max(0, beyond));
        inf.end();
      }
      return count;
    }
  }
}
