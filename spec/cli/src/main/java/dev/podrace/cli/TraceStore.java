package dev.podrace.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Saves counterexamples, so that the printed replay line works. */
final class TraceStore {
  private static final int LONGEST_STEM = 80;

  private TraceStore() {}

  /**
   * Saves to the chosen file, or else to the user's cache folder. A failure is only a warning: the
   * verdict stands without the file.
   */
  static Optional<Path> save(Trace trace, @Nullable Path chosen, Console console) {
    ObjectNode document = TraceFormat.write(trace);
    String reason;
    try {
      Path file =
          (chosen != null ? chosen : folder(console).resolve(name(trace, document)))
              .toAbsolutePath();
      writeAtomically(file, Json.text(document));
      return Optional.of(file);
    } catch (IOException e) {
      reason = BadInput.reason(e);
    } catch (InvalidPathException e) {
      reason = e.getReason();
    }
    console.complain(
        "warning: cannot save the counterexample "
            + (chosen != null
                ? "as " + chosen
                : "in the cache folder (XDG_CACHE_HOME chooses another)")
            + ": "
            + reason);
    return Optional.empty();
  }

  private static Path folder(Console console) {
    Map<String, String> environment = console.environment();
    Path cache = Path.of(environment.getOrDefault("XDG_CACHE_HOME", ""));
    if (!cache.isAbsolute()) {
      String home = environment.getOrDefault("HOME", "");
      cache = Path.of(home.isEmpty() ? System.getProperty("user.home") : home, ".cache");
    }
    return cache.resolve("podrace").resolve("counterexamples");
  }

  /** The name follows the content, so a line printed earlier still replays what it did then. */
  private static String name(Trace trace, ObjectNode document) {
    String stem = trace.race().replaceAll("[^\\w-]", "_");
    return stem.substring(0, Math.min(LONGEST_STEM, stem.length()))
        + "-"
        + TraceFormat.checksum(document).substring(0, 8)
        + ".json";
  }

  private static void writeAtomically(Path file, String text) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new IOException("it is not an ordinary file");
    }
    Path target = Files.exists(file) ? file.toRealPath() : file;
    Path folder = requireNonNull(target.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path draft = folder.resolve(".podrace-" + UUID.randomUUID() + ".tmp");
    try {
      Files.writeString(draft, text, StandardOpenOption.CREATE_NEW);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
