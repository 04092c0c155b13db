package dev.podrace.kube;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Builds trees from a YAML parser's events. The library's own loader would lose the lines, and
 * limits the number of aliases, not what they expand to.
 */
final class YamlReader {
  static final int MAX_ALIASED_VALUES = 100_000;

  private final Source source;
  private final Iterator<Event> events;
  private final Map<String, JsonNode> anchors = new HashMap<>();
  private int aliasedValues;

  private YamlReader(Source source, Iterator<Event> events) {
    this.source = source;
    this.events = events;
  }

  static List<Field> read(Source source, String text) {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Source.MAX_BYTES)
            // With a small buffer, the time to scan one long value grows with its square.
            .setBufferSize(text.length() + 2)
            .build();
    try {
      return new YamlReader(source, new Parse(settings).parseString(text).iterator()).documents();
    } catch (MarkedYamlEngineException e) {
      throw error(
          source, e.getProblemMark(), "invalid YAML: " + e.getProblem() + context(e) + hint(text));
    } catch (ReaderException e) {
      String before = text.substring(0, Math.max(0, text.indexOf(e.getCodePoint())));
      throw source.error(
          (int) before.chars().filter(c -> c == '\n').count() + 1,
          before.length() - before.lastIndexOf('\n'),
          String.format("invalid YAML: the character U+%04X is not allowed", e.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw new ManifestException(source.name() + ": invalid YAML: " + e.getMessage(), e);
    }
  }

  /** Names the usual causes that the parser's message does not, since it fails further on. */
  private static String hint(String text) {
    if (text.contains("\u00a0")) {
      return "; the file has no-break spaces (U+00A0), which YAML does not count as spaces";
    }
    if (text.stripLeading().startsWith("//")) {
      return "; a comment begins with #, not //";
    }
    return text.contains("{{") ? "; if this is a template, render it first" : "";
  }

  private static String context(MarkedYamlEngineException e) {
    return e.getContextMark()
        .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
        .orElse("");
  }

  private List<Field> documents() {
    List<Field> documents = new ArrayList<>();
    while (events.hasNext()) {
      if (events.next().getEventId() == Event.ID.DocumentStart) {
        anchors.clear();
        Event first = events.next();
        documents.add(new Field(source, "", value(first, 1), line(first)));
      }
    }
    return documents;
  }

  private JsonNode value(Event event, int depth) {
    if (depth > Source.MAX_DEPTH) {
      throw error(event, Source.tooDeep());
    }
    if (event instanceof AliasEvent alias) {
      JsonNode target = anchors.get(alias.getAlias().getValue());
      if (target == null) {
        throw error(
            event, "no finished anchor is named " + Field.quote(alias.getAlias().getValue()));
      }
      charge(alias, target, depth);
      return target;
    }
    JsonNode value =
        switch (event.getEventId()) {
          case MappingStart -> mapping(depth);
          case SequenceStart -> sequence(depth);
          default -> scalar((ScalarEvent) event);
        };
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), value));
    return value;
  }

  /** An alias shares its target, but whoever walks the tree pays for a copy. */
  private void charge(AliasEvent alias, JsonNode value, int depth) {
    if (++aliasedValues > MAX_ALIASED_VALUES) {
      throw error(
          alias, "aliases expand to more than the limit of " + MAX_ALIASED_VALUES + " values");
    }
    if (depth > Source.MAX_DEPTH) {
      throw error(alias, Source.tooDeep());
    }
    value.forEach(child -> charge(alias, child, depth + 1));
  }

  private static JsonNode scalar(ScalarEvent event) {
    boolean typed =
        event.getTag().map(tag -> tag.matches(".*:(int|float|bool|null)")).orElse(event.isPlain());
    return typed ? YamlScalars.resolve(event.getValue()) : TextNode.valueOf(event.getValue());
  }

  private JsonNode sequence(int depth) {
    ArrayNode list = JsonNodeFactory.instance.arrayNode();
    for (Event item = events.next();
        item.getEventId() != Event.ID.SequenceEnd;
        item = events.next()) {
      source.setLine(list, list.size(), line(item));
      list.add(value(item, depth + 1));
    }
    return list;
  }

  private JsonNode mapping(int depth) {
    ObjectNode mapping = JsonNodeFactory.instance.objectNode();
    List<JsonNode> merged = new ArrayList<>();
    for (Event key = events.next(); key.getEventId() != Event.ID.MappingEnd; key = events.next()) {
      JsonNode keyValue = value(key, depth + 1);
      if (keyValue.isContainerNode()) {
        throw error(key, "a key must be a plain value; if this is a template, render it first");
      }
      String name = key instanceof ScalarEvent written ? written.getValue() : keyValue.asText();
      JsonNode value = value(events.next(), depth + 1);
      if (name.equals("<<")) {
        (value.isArray() ? value : List.of(value)).forEach(merged::add);
        if (!merged.stream().allMatch(JsonNode::isObject)) {
          throw error(key, "'<<' merges only mappings");
        }
      } else if (mapping.has(name)) {
        throw error(key, source.duplicate(mapping, name));
      } else {
        source.setLine(mapping, name, line(key));
        mapping.set(name, value);
      }
    }
    for (JsonNode from : merged) {
      for (Map.Entry<String, JsonNode> field : from.properties()) {
        if (mapping.putIfAbsent(field.getKey(), field.getValue()) == null) {
          source.setLine(mapping, field.getKey(), source.lineOf(from, field.getKey(), 0));
        }
      }
    }
    return mapping;
  }

  private static int line(Event event) {
    return event.getStartMark().orElseThrow().getLine() + 1;
  }

  private ManifestException error(Event at, String cause) {
    return error(source, at.getStartMark(), cause);
  }

  private static ManifestException error(Source source, Optional<Mark> at, String cause) {
    return at.map(mark -> source.error(mark.getLine() + 1, mark.getColumn() + 1, cause))
        .orElseGet(() -> new ManifestException(source.name() + ": " + cause));
  }
}
