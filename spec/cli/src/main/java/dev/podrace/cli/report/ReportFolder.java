package dev.podrace.cli.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.podrace.cli.io.AtomicFile;
import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.StoredFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A folder of result files, and the page that is made from them. A file is replaced only if podrace
 * wrote it. Whatever is refused throws {@link BadInput}, and changes no result.
 */
public final class ReportFolder {
  private static final String CHECK = "check";
  private static final String STRESS = "stress";

  /** The page's mark comes well within this many bytes. */
  private static final int HEAD = 1024;

  private final Path folder;

  /** Neither reads nor makes the folder. */
  public ReportFolder(Path folder) {
    this.folder = folder;
  }

  /** Returns where the page is. */
  public Path page() {
    return folder.resolve("index.html");
  }

  /** Stores a shard's results in place of its earlier ones, and rebuilds the page. */
  public void store(CheckResults results) {
    Shards.of(read(STRESS, StressResults.FORMAT));
    store(CHECK, CheckResults.FORMAT, results);
  }

  /** Stores a shard's results in place of its earlier ones, and rebuilds the page. */
  public void store(StressResults results) {
    Shards.of(read(CHECK, CheckResults.FORMAT));
    store(STRESS, StressResults.FORMAT, results);
  }

  private <T extends ShardResults<T>> void store(String kind, StoredFormat<T> format, T results) {
    Path file = fileOf(kind, results.origin());
    Map<Path, T> files = read(kind, format);
    files.put(file, results);
    Shards.of(files); // It refuses parts of another run.
    replacingPage(
        () -> {
          AtomicFile.write(file, Json.text(format.write(results)));
          return writePage();
        });
  }

  /** Returns the stress results that are stored for the same shard. */
  public Optional<StressResults> stressResults(Origin origin) {
    return Optional.ofNullable(read(STRESS, StressResults.FORMAT).get(fileOf(STRESS, origin)));
  }

  /** Writes the page from all the result files. If it cannot, it leaves no page. */
  public Report rebuild() {
    return replacingPage(this::writePage);
  }

  private Report writePage() {
    Report report = read();
    if (report.checks.present().isEmpty() && report.stress.present().isEmpty()) {
      throw new BadInput(
          folder
              + (Files.exists(folder)
                  ? ": has no result file, such as check-1-of-1.json; folders in it are not searched"
                  : ": no such file or folder"));
    }
    // A shard that runs beside this one may have stored its results, and its page, meanwhile.
    while (true) {
      AtomicFile.write(page(), Page.of(report));
      Report now = read();
      if (now.checks.equals(report.checks) && now.stress.equals(report.stress)) {
        return report;
      }
      report = now;
    }
  }

  private Report read() {
    return new Report(
        Shards.of(read(CHECK, CheckResults.FORMAT)), Shards.of(read(STRESS, StressResults.FORMAT)));
  }

  private <T> Map<Path, T> read(String kind, StoredFormat<T> format) {
    Map<Path, T> results = new TreeMap<>();
    for (Path file : list(kind + "-\\d+-of-\\d+.*\\.json")) {
      try (InputStream in = open(file)) {
        results.put(file, format.read(file.toString(), in));
      } catch (IOException e) {
        throw BadInput.unreadable(file, e);
      }
    }
    return results;
  }

  private List<Path> list(String pattern) {
    if (!Files.exists(folder)) {
      return List.of();
    }
    if (!Files.isDirectory(folder)) {
      throw new BadInput(folder + ": is a file; name a folder for the report");
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.getFileName().toString().matches(pattern)).sorted().toList();
    } catch (IOException e) {
      throw BadInput.unreadable(folder, e);
    }
  }

  private void requireOwnPage() {
    if (!Files.exists(page(), NOFOLLOW_LINKS)) {
      return;
    }
    try (InputStream in = open(page())) {
      if (!new String(in.readNBytes(HEAD), ISO_8859_1).contains(Page.MARK)) {
        throw new BadInput(
            page() + ": is not podrace's page, so it is left alone. Use another folder");
      }
    } catch (IOException e) {
      throw BadInput.unreadable(page(), e);
    }
  }

  private Path fileOf(String kind, Origin origin) {
    return folder.resolve(kind + "-" + origin.part() + ".json");
  }

  private static InputStream open(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException("it is not an ordinary file");
    }
    return Files.newInputStream(file);
  }

  /** Does what ends in a new page. If that fails, the old page must not pass for the result. */
  private Report replacingPage(Supplier<Report> work) {
    requireOwnPage();
    try {
      return work.get();
    } catch (BadInput e) {
      try {
        Files.deleteIfExists(page());
      } catch (IOException stuck) {
        throw new BadInput(
            e.getMessage() + "; " + page() + " is out of date, and cannot be removed", stuck);
      }
      throw e;
    }
  }
}
