package dev.podrace.kube.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.kube.api.Reply;
import dev.podrace.kube.api.Request;
import dev.podrace.kube.api.type.ApiError;
import dev.podrace.model.api.tree.Tree;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One client's HTTP/1.1, which may turn into a WebSocket. fabric8 watches through those, and the
 * JDK's own server cannot hand a connection over.
 */
final class Connection {
  static final int LARGEST_BODY = 3 * 1024 * 1024;
  private static final int LARGEST_HEAD = 64 * 1024;
  private static final int LARGEST_DRAINED = 16 * LARGEST_BODY;
  private static final int TEXT = 1;
  private static final int CLOSE = 8;
  private static final int PING = 9;
  private static final int PONG = 10;

  /** Closing this one does not wait for a write that is stuck, as closing its TLS would. */
  private final Socket plain;

  private final InputStream in;
  private final OutputStream out;
  private int headLeft;
  private volatile boolean framed;

  /** When the write that is under way began, or 0. */
  private volatile long writingSince;

  Connection(Socket plain) throws IOException {
    this.plain = plain;
    plain.setTcpNoDelay(true);
    Socket secure = Identity.OURS.tls().getSocketFactory().createSocket(plain, null, true);
    this.in = new BufferedInputStream(secure.getInputStream());
    this.out = new BufferedOutputStream(secure.getOutputStream(), 16 * 1024);
  }

  /** Reads the next request without its body, waiting for so long. */
  Request readHead(Duration patience) throws IOException {
    plain.setSoTimeout((int) patience.toMillis());
    headLeft = LARGEST_HEAD;
    String[] first = line().split(" ", -1);
    if (first.length != 3 || !first[1].startsWith("/")) {
      throw ApiError.badRequest("the request is not HTTP");
    }
    Map<String, String> headers = new HashMap<>();
    for (String line = line(); !line.isEmpty(); line = line()) {
      int colon = Math.max(0, line.indexOf(':'));
      headers.merge(
          line.substring(0, colon).toLowerCase(Locale.ROOT),
          line.substring(colon + 1).strip(),
          (one, other) -> one + "," + other);
    }
    return new Request(first[0], first[1], headers, "");
  }

  Request readBody(Request head) throws IOException {
    if (head.header("expect").equalsIgnoreCase("100-continue")) {
      write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(UTF_8));
    }
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    if (head.header("transfer-encoding").equalsIgnoreCase("chunked")) {
      for (long size = -1; size != 0; line()) {
        headLeft = LARGEST_HEAD;
        size = length(line().replaceFirst(";.*", ""), 16);
        read(size, body);
      }
    } else if (!head.header("content-length").isEmpty()) {
      read(length(head.header("content-length"), 10), body);
    }
    return Request.of(head.method(), head.target(), head.headers(), body.toByteArray());
  }

  private static long length(String digits, int radix) {
    if (!digits.matches(radix == 10 ? "\\d{1,15}" : "\\p{XDigit}{1,15}")) {
      throw ApiError.badRequest("the body's length is no number");
    }
    return Long.parseLong(digits, radix);
  }

  private void read(long size, ByteArrayOutputStream body) throws IOException {
    if (body.size() + size > LARGEST_BODY) {
      throw ApiError.of(
          413, "RequestEntityTooLarge", "Request entity too large: limit is " + LARGEST_BODY);
    }
    byte[] bytes = in.readNBytes((int) size);
    if (bytes.length < size) {
      throw new EOFException();
    }
    body.writeBytes(bytes);
  }

  private String line() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = next(); next != '\n'; next = next()) {
      if (--headLeft < 0) {
        throw ApiError.of(
            431,
            "RequestHeaderFieldsTooLarge",
            "the request's head is larger than " + LARGEST_HEAD + " bytes");
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }

  private int next() throws IOException {
    int next = in.read();
    if (next < 0) {
      throw new EOFException();
    }
    return next;
  }

  void send(Reply.Whole reply, boolean isLast) throws IOException {
    byte[] body = reply.body().getBytes(UTF_8);
    String warnings =
        reply.warnings().stream()
            .limit(20)
            .map(
                each ->
                    "Warning: 299 - "
                        + Tree.of(
                            each.substring(0, Math.min(each.length(), 256))
                                .replaceAll("[^ -~]", "?"))
                        + "\r\n")
            .collect(Collectors.joining());
    write(
        ("HTTP/1.1 "
                + reply.code()
                + (reply.code() < 300 ? " OK" : " Error")
                + "\r\nContent-Type: "
                + reply.contentType()
                + "\r\nContent-Length: "
                + body.length
                + "\r\nCache-Control: no-cache, private\r\n"
                + (isLast ? "Connection: close\r\n" : "")
                + warnings
                + "\r\n")
            .getBytes(UTF_8),
        body);
  }

  /** Refuses a request whose body may still be coming. A client reads only when it has sent all. */
  void refuse(ApiError error) throws IOException {
    send(Reply.of(error), true);
    plain.setSoTimeout(1000);
    in.skipNBytes(LARGEST_DRAINED);
  }

  void beginStream(Request request) throws IOException {
    framed = request.header("upgrade").equalsIgnoreCase("websocket");
    write(
        (framed
                ? "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: "
                    + accept(request.header("sec-websocket-key"))
                    + "\r\n\r\n"
                : "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nCache-Control: no-cache, private\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n")
            .getBytes(UTF_8));
  }

  private static String accept(String key) {
    try {
      return Base64.getEncoder()
          .encodeToString(
              MessageDigest.getInstance("SHA-1")
                  .digest((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  void sendEvent(Tree event) throws IOException {
    byte[] text = (event + "\n").getBytes(UTF_8);
    if (framed) {
      frame(TEXT, text);
    } else {
      write(
          (Integer.toHexString(text.length) + "\r\n").getBytes(UTF_8),
          text,
          new byte[] {'\r', '\n'});
    }
  }

  void endStream() throws IOException {
    if (framed) {
      frame(CLOSE, ByteBuffer.allocate(2).putShort((short) 1000).array());
    } else {
      write("0\r\n\r\n".getBytes(UTF_8));
    }
  }

  /** Returns when the client of a stream has hung up, and answers its pings until then. */
  void awaitHangUp() throws IOException {
    plain.setSoTimeout(0);
    for (int opcode = next() & 0x0f; framed && opcode != CLOSE; opcode = next() & 0x0f) {
      int length = next() & 0x7f;
      if (length > 125) {
        return;
      }
      byte[] mask = in.readNBytes(4);
      byte[] payload = in.readNBytes(length);
      for (int i = 0; i < payload.length; i++) {
        payload[i] = (byte) (payload[i] ^ mask[i % 4]);
      }
      if (opcode == PING) {
        frame(PONG, payload);
      }
    }
    endStream();
    // A client that loses the connection before it has sent all of its close reports an error.
    plain.setSoTimeout(1000);
    in.skipNBytes(LARGEST_HEAD);
  }

  private void frame(int opcode, byte[] payload) throws IOException {
    ByteBuffer head = ByteBuffer.allocate(10).put((byte) (0x80 | opcode));
    if (payload.length < 126) {
      head.put((byte) payload.length);
    } else if (payload.length < 1 << 16) {
      head.put((byte) 126).putShort((short) payload.length);
    } else {
      head.put((byte) 127).putLong(payload.length);
    }
    write(Arrays.copyOf(head.array(), head.position()), payload);
  }

  private synchronized void write(byte[]... parts) throws IOException {
    writingSince = System.nanoTime();
    for (byte[] part : parts) {
      out.write(part);
    }
    out.flush();
    writingSince = 0;
  }

  boolean isStuckFor(Duration time) {
    long since = writingSince;
    return since != 0 && System.nanoTime() - since > time.toNanos();
  }

  void close() {
    close(plain);
  }

  static void close(java.io.Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      // It is as closed as it will get.
    }
  }
}
