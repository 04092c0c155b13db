package dev.podrace.cli.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.Ran;
import dev.podrace.cli.check.Library;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** Runs {@code audit --conform} on a watch in memory. */
record Conforming(int status, JsonNode json) {
  static Conforming of(List<ObjectNode> watch, String... options) {
    Ran ran = run(watch, Watches.join(List.of(options), List.of("--json")).toArray(String[]::new));
    try {
      return new Conforming(ran.status(), ran.json());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Ran run(List<ObjectNode> watch, String... options) {
    List<String> arguments = Watches.join(List.of("audit", "--conform", "-"), List.of(options));
    return Ran.run(
        Library.shipped(), Map.of(), false, Watches.lines(watch), arguments.toArray(String[]::new));
  }

  List<String> verdicts() {
    return json.required("conformance").findValuesAsText("verdict");
  }

  int total(String field) {
    return json.required("conformance").findValues(field).stream().mapToInt(JsonNode::asInt).sum();
  }

  List<Integer> refusedLines() {
    return json.required("findings")
        .valueStream()
        .filter(finding -> finding.get("rule").asText().equals("kubelet-could-publish"))
        .map(finding -> finding.get("line").asInt())
        .toList();
  }
}
