package dev.podrace.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** What the build has put in the jar. */
public final class Build {
  private Build() {}

  /** Returns podrace's version. */
  public static String version() {
    return resource("version.txt").strip();
  }

  /** Returns a text under {@code dev/podrace/cli}, with the line ends that a browser would see. */
  public static String resource(String name) {
    try (InputStream in = Build.class.getResourceAsStream("/dev/podrace/cli/" + name)) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
