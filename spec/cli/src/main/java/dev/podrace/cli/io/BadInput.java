package dev.podrace.cli.io;

import dev.podrace.kube.text.Decoding;
import java.io.IOException;

/** The user asked for something that cannot be done. The message says what to do instead. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadInput(String message) {
    super(message);
  }

  public BadInput(String message, Throwable cause) {
    super(message, cause);
  }

  public static BadInput unreadable(Object file, IOException e) {
    return new BadInput(file + ": cannot be read: " + Decoding.reason(e), e);
  }

  public static BadInput unwritable(Object file, IOException e) {
    return new BadInput(file + ": cannot be written: " + Decoding.reason(e), e);
  }
}
