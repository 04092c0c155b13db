package dev.podrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a command printed and returned. */
public record Ran(int status, String out, String err) {
  /** Runs a command, with its cache in {@code cache} and nothing on standard input. */
  public static Ran run(Library library, Path cache, String... args) {
    return run(library, Map.of("XDG_CACHE_HOME", cache.toString()), false, "", args);
  }

  public static Ran run(
      Library library,
      Map<String, String> environment,
      boolean terminal,
      String in,
      String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Console console =
        new Console(
            new ByteArrayInputStream(in.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            environment,
            terminal,
            List.of("podrace"));
    return new Ran(Podrace.run(library, console, args), out.toString(), err.toString());
  }

  /** Runs {@code audit} with the shipped catalogue. */
  public static Ran audit(String... args) {
    String[] all = Stream.concat(Stream.of("audit"), Stream.of(args)).toArray(String[]::new);
    return run(Library.shipped(), Map.of(), false, "", all);
  }

  public JsonNode json() throws IOException {
    return Json.MAPPER.readTree(out);
  }

  /** Returns standard output with its wrapping and alignment undone. */
  public String words() {
    return out.replaceAll("\\s+", " ");
  }

  /** Returns the file that the printed replay line names. */
  public String replayed() {
    return out.lines()
        .filter(line -> line.startsWith("  podrace replay "))
        .findFirst()
        .orElseThrow()
        .substring("  podrace replay ".length());
  }
}
