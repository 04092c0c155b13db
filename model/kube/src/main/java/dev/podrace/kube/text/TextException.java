package dev.podrace.kube.text;

/** A user's text cannot be taken. The message gives the file, the place and the cause. */
public class TextException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Takes the whole message. */
  public TextException(String message) {
    super(message);
  }

  /** The text is not well-formed JSON or YAML, as when it was cut off. */
  public static final class Malformed extends TextException {
    private static final long serialVersionUID = 1L;

    Malformed(String message) {
      super(message);
    }
  }
}
