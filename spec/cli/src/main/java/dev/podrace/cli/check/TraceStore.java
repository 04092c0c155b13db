package dev.podrace.cli.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.AtomicFile;
import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.StoredFormat;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Saves counterexamples, so that the printed replay line works. */
final class TraceStore {
  private static final int LONGEST_STEM = 80;

  private TraceStore() {}

  /**
   * Saves to the chosen file, or else to the user's cache folder. Nobody asked for that, and the
   * verdict stands without it, so a failure there is only a warning.
   */
  static Optional<Path> save(Trace trace, @Nullable Path chosen, Console console) {
    ObjectNode document = TraceFormat.write(trace);
    try {
      Path file = chosen != null ? chosen : folder(console).resolve(name(trace, document));
      AtomicFile.write(file, Json.text(document));
      return Optional.of(file.toAbsolutePath());
    } catch (BadInput | InvalidPathException e) {
      if (chosen != null) {
        throw e;
      }
      console.complain(
          "warning: cannot save the counterexample in the cache folder (XDG_CACHE_HOME chooses another): "
              + e.getMessage());
      return Optional.empty();
    }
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
        + StoredFormat.checksum(document).substring(0, 8)
        + ".json";
  }
}
