package dev.podrace.kube.text;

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
public final class YamlReader {
  private static final int MAX_ALIASED_VALUES = 100_000;

  private final Source source;
  private final Iterator<Event> events;
  private final Map<String, JsonNode> anchors = new HashMap<>();
  private final List<Field> documents = new ArrayList<>();
  private int documentLine;
  private int aliasedValues;

  private YamlReader(Source source, Iterator<Event> events) {
    this.source = source;
    this.events = events;
  }

  /** Returns the documents of a text. */
  public static List<Field> read(Source source, String text) {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            // With a small buffer, the time to scan one long value grows with its square.
            .setBufferSize(text.length() + 2)
            .build();
    try {
      return new YamlReader(source, new Parse(settings).parseString(text).iterator()).documents();
    } catch (MarkedYamlEngineException e) {
      throw new TextException.Malformed(
          at(source, e.getProblemMark())
              + "invalid YAML: "
              + e.getProblem()
              + context(source, e)
              + hint(text));
    } catch (ReaderException e) {
      String before = text.substring(0, Math.max(0, text.indexOf(e.getCodePoint())));
      int line = (int) before.chars().filter(c -> c == '\n').count() + 1;
      throw new TextException.Malformed(
          source.at(line, before.length() - before.lastIndexOf('\n'))
              + String.format(
                  "invalid YAML: the character U+%04X is not allowed", e.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw new TextException.Malformed(source.name() + ": invalid YAML: " + e.getMessage());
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

  private static String context(Source source, MarkedYamlEngineException e) {
    return e.getContextMark()
        .map(
            mark -> " (" + e.getContext() + " from line " + source.inFile(mark.getLine() + 1) + ")")
        .orElse("");
  }

  private List<Field> documents() {
    while (events.hasNext()) {
      if (events.next().getEventId() == Event.ID.DocumentStart) {
        anchors.clear();
        Event first = events.next();
        documentLine = line(first);
        documents.add(source.document(value(first, 1), documentLine));
      }
    }
    return documents;
  }

  private JsonNode value(Event event, int depth) {
    if (depth > Source.MAX_DEPTH) {
      throw source.tooDeep(line(event), column(event));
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
      throw new TextException(
          source.at(line(alias), column(alias))
              + "aliases expand to more than the limit of "
              + MAX_ALIASED_VALUES
              + " values");
    }
    if (depth > Source.MAX_DEPTH) {
      throw source.tooDeep(line(alias), column(alias));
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
      source.add(list, value(item, depth + 1), line(item));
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
        continue;
      }
      if (name.equals(Source.MANAGED_FIELDS) && value.isArray()) {
        continue;
      }
      if (depth == 1 && beginsAnotherObject(name, mapping)) {
        documents.add(source.document(mapping, documentLine));
        documentLine = line(key);
        mapping = JsonNodeFactory.instance.objectNode();
      }
      source.put(mapping, name, value, line(key), column(key));
    }
    for (JsonNode from : merged) {
      source.merge(mapping, from);
    }
    return mapping;
  }

  /** Files that were joined with cat have no {@code ---} between them. */
  private static boolean beginsAnotherObject(String key, ObjectNode soFar) {
    return (key.equals("apiVersion") || key.equals("kind"))
        && soFar.has(key)
        && soFar.has("metadata");
  }

  private static int line(Event event) {
    return event.getStartMark().orElseThrow().getLine() + 1;
  }

  private static int column(Event event) {
    return event.getStartMark().orElseThrow().getColumn() + 1;
  }

  private TextException error(Event event, String cause) {
    return new TextException.Malformed(at(source, event.getStartMark()) + cause);
  }

  private static String at(Source source, Optional<Mark> mark) {
    return mark.map(at -> source.at(at.getLine() + 1, at.getColumn() + 1))
        .orElse(source.name() + ": ");
  }
}
