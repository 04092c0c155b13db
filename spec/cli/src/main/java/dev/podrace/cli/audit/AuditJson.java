package dev.podrace.cli.audit;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.audit.conform.Conformity;
import dev.podrace.audit.read.Unread;
import dev.podrace.audit.rule.Audit;
import dev.podrace.audit.rule.Evidence;
import dev.podrace.audit.rule.Finding;
import dev.podrace.audit.rule.Place;
import dev.podrace.audit.rule.Precedent;
import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Json;
import dev.podrace.kube.text.Decoding;
import dev.podrace.spec.release.Profile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The document that {@code audit --json} prints. Nothing is printed until the input has proved
 * good, so a great many findings wait in a temporary file.
 */
final class AuditJson implements AuditReport {
  private static final int MOST_IN_MEMORY = 1000;

  private final Library library;
  private final Console console;
  private final List<JsonNode> latest = new ArrayList<>();
  private final ArrayNode conformance = Json.MAPPER.createArrayNode();
  private final Explaining explaining = new Explaining();
  private @Nullable Path earlier;

  AuditJson(Library library, Console console) {
    this.library = library;
    this.console = console;
  }

  @Override
  public void add(Finding finding) {
    Optional<Precedent> precedent = Optional.ofNullable(finding.precedent());
    ObjectNode node =
        Json.MAPPER
            .createObjectNode()
            .put("rule", finding.rule().id())
            .put("severity", Json.name(finding.severity()))
            .put("pod", finding.pod())
            .put("file", finding.place().file())
            .put("line", finding.place().line())
            .put("message", finding.message())
            .put("race", AuditReport.race(finding, library).orElse(null))
            .put("upstream", precedent.flatMap(Precedent::upstream).orElse(null))
            .put("fixedIn", precedent.flatMap(Precedent::fixedIn).orElse(null));
    node.set("releases", labels(precedent.map(Precedent::releases).orElse(List.of())));
    ArrayNode evidence = node.putArray("evidence");
    for (Evidence each : finding.evidence()) {
      at(each.place(), evidence.addObject()).put("summary", each.summary());
    }
    latest.add(node);
    if (latest.size() == MOST_IN_MEMORY) {
      spill();
    }
  }

  @Override
  public void add(ConformAudit.Judged judged) {
    Conformity conformity = judged.conformity();
    ObjectNode node =
        conformance
            .addObject()
            .put("pod", judged.pod())
            .put("uid", judged.uid())
            .put("verdict", Json.name(conformity.verdict()))
            .put("fitting", conformity.fitting().size())
            .put("faults", conformity.faults().size())
            .put("restarts", conformity.restarts())
            .put("states", conformity.states())
            .put("unjudged", conformity.unjudged().isEmpty() ? null : conformity.unjudged());
    conformity.faults().forEach(node.putArray("faultNames")::add);
    node.set("releases", labels(conformity.releases()));
    explaining.add(conformity);
    node.set("alternatives", Json.tree(conformity.alternatives()));
  }

  private static JsonNode labels(List<Profile> releases) {
    return Json.tree(releases.stream().map(Profile::label).toList());
  }

  private static ObjectNode at(Place place, ObjectNode node) {
    return node.put("file", place.file()).put("line", place.line());
  }

  private void spill() {
    try {
      if (earlier == null) {
        earlier = Files.createTempFile("podrace-findings", ".json");
        earlier.toFile().deleteOnExit();
      }
      Files.write(earlier, latest.stream().map(Json::text).toList(), StandardOpenOption.APPEND);
      latest.clear();
    } catch (IOException e) {
      throw new BadInput("cannot keep the findings in a temporary file: " + Decoding.reason(e), e);
    }
  }

  @Override
  public void finish(Audit audit, Gaps gaps) {
    ObjectNode head =
        Json.document("podrace-audit")
            .put("pods", audit.pods())
            .put("updates", audit.updates())
            .put("events", audit.events())
            .put("unreadCount", gaps.count());
    ArrayNode unread = head.putArray("unread");
    for (Unread part : gaps.listed()) {
      at(part.place(), unread.addObject())
          .put("kind", Json.name(part.kind()))
          .put("message", part.message());
    }
    head.set("notes", Json.tree(gaps.notes()));
    if (!conformance.isEmpty()) {
      head.set("releases", labels(explaining.all()));
      head.set("conformance", conformance);
    }
    try (JsonGenerator out = Json.generator(console.out())) {
      out.writeStartObject();
      for (Map.Entry<String, JsonNode> field : head.properties()) {
        out.writeObjectField(field.getKey(), field.getValue());
      }
      out.writeArrayFieldStart("findings");
      writeFindings(out);
      out.writeEndArray();
      out.writeEndObject();
      out.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeFindings(JsonGenerator out) throws IOException {
    if (earlier != null) {
      try (MappingIterator<JsonNode> spilled =
          Json.MAPPER.readerFor(JsonNode.class).readValues(earlier.toFile())) {
        while (spilled.hasNextValue()) {
          out.writeTree(spilled.nextValue());
        }
      }
    }
    for (JsonNode finding : latest) {
      out.writeTree(finding);
    }
  }
}
