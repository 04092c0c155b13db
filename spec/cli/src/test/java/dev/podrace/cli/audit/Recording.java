package dev.podrace.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.Json;
import dev.podrace.spec.release.Profile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** A real kubelet's watch, from the folder {@code recordings}. */
record Recording(String version, String scenario) {
  private static final String FURTHER = "further";
  private static final Path ROOT = Path.of("../../recordings");

  static List<Recording> all() {
    return walk().stream().filter(each -> !each.version().equals(FURTHER)).toList();
  }

  /** Returns those of kubelet 1.34.3 that combine features, several pods to a recording. */
  static List<Recording> further() {
    return walk().stream().filter(each -> each.version().equals(FURTHER)).toList();
  }

  private static List<Recording> walk() {
    try (Stream<Path> files = Files.walk(ROOT)) {
      return files
          .filter(file -> file.endsWith("pods.json.gz"))
          .sorted()
          .map(ROOT::relativize)
          .map(file -> new Recording(file.getName(0).toString(), file.getName(1).toString()))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Recording> allCurrent() {
    return all().stream().filter(each -> each.version().equals("1.34.3")).toList();
  }

  /** Returns those of the releases that have a profile. */
  static List<Recording> profiled() {
    return walk().stream().filter(each -> Profile.named(each.release()).isPresent()).toList();
  }

  String release() {
    return version.equals(FURTHER) ? "1.34.3" : version;
  }

  static Recording current(String scenario) {
    return new Recording("1.34.3", scenario);
  }

  Path podsFile() {
    return ROOT.resolve(version).resolve(scenario).resolve("pods.json.gz");
  }

  Path eventsFile() {
    return podsFile().resolveSibling("events.json.gz");
  }

  /** Returns a copy of the watch events, a line each, to edit at will. */
  List<ObjectNode> pods() {
    return read(podsFile());
  }

  List<ObjectNode> events() {
    return read(eventsFile());
  }

  private static List<ObjectNode> read(Path file) {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      List<ObjectNode> objects = new ArrayList<>();
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        objects.add((ObjectNode) Json.MAPPER.readTree(line));
      }
      return objects;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return version + "/" + scenario;
  }
}
