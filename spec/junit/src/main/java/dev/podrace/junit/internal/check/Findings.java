package dev.podrace.junit.internal.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.stream.Stream;

/** Where the files of failed checks go. */
public final class Findings {
  private Findings() {}

  /** Returns {@code podrace} in the build's folder, or else a new temporary one. */
  public static Path folder() throws IOException {
    Optional<Path> build =
        Stream.of("target", "build").map(Path::of).filter(Files::isDirectory).findFirst();
    return build.isPresent()
        ? Files.createDirectories(build.get().resolve("podrace"))
        : Files.createTempDirectory("podrace");
  }

  /** Writes a file that only its owner can read, whole or not at all. */
  public static Path write(Path folder, String name, String text) throws IOException {
    Path draft = Files.createTempFile(folder, name, ".tmp");
    try {
      Files.writeString(draft, text);
      return Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
