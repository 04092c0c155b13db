package dev.podrace.kube;

/**
 * A manifest cannot be read, or the API server would refuse its pod. The message gives the file,
 * the line where it is known, the field's path and the cause. It may quote the file, so escape it
 * before it reaches a terminal.
 */
public final class ManifestException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ManifestException(String message, Throwable cause) {
    super(message, cause);
  }
}
