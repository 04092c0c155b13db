package dev.podrace.cli.watch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.io.Reader;
import java.math.BigInteger;
import java.util.Iterator;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** The tokens of any number of YAML documents, as kubectl writes them. */
final class YamlTokens implements Tokens {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final Pattern WHOLE = Pattern.compile("-?(0|[1-9]\\d{0,18})");

  private final Iterator<Event> events;
  private int line = 1;
  private String text = "";
  private boolean plain;

  YamlTokens(Reader reader) {
    LoadSettings settings =
        LoadSettings.builder()
            // The library's limit is on a document, and a List is one document of any size.
            .setCodePointLimit(Integer.MAX_VALUE)
            // With a small buffer, the time to scan one long value grows with its square.
            .setBufferSize(1 << 16)
            .build();
    events = new Parse(settings).parseReader(reader).iterator();
  }

  @Override
  public Kind next() throws IOException {
    try {
      while (events.hasNext()) {
        Kind kind = take(events.next());
        if (kind != null) {
          return kind;
        }
      }
      return Kind.END_OF_INPUT;
    } catch (MarkedYamlEngineException e) {
      throw new SyntaxError(lineOf(e.getProblemMark()), "invalid YAML: " + e.getProblem());
    } catch (YamlEngineException | IllegalArgumentException e) {
      if (e.getCause() instanceof IOException unreadable) {
        throw unreadable;
      }
      throw new SyntaxError(line, "invalid YAML here or further on: " + e.getMessage());
    }
  }

  private @Nullable Kind take(Event event) throws SyntaxError {
    line = lineOf(event.getStartMark());
    if (event instanceof ScalarEvent scalar) {
      text = scalar.getValue();
      plain = scalar.isPlain();
      return Kind.SCALAR;
    }
    return switch (event.getEventId()) {
      case MappingStart -> Kind.MAPPING;
      case SequenceStart -> Kind.LIST;
      case MappingEnd, SequenceEnd -> Kind.CLOSE;
      case Alias ->
          throw new SyntaxError(line, "a YAML alias, which kubectl never writes; expand it first");
      default -> null;
    };
  }

  private int lineOf(Optional<Mark> mark) {
    return mark.map(at -> at.getLine() + 1).orElse(line);
  }

  @Override
  public int line() {
    return line;
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public JsonNode scalar() {
    if (!plain) {
      return NODES.textNode(text);
    }
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> NODES.nullNode();
      case "true", "True", "TRUE" -> NODES.booleanNode(true);
      case "false", "False", "FALSE" -> NODES.booleanNode(false);
      default ->
          WHOLE.matcher(text).matches()
              ? NODES.numberNode(new BigInteger(text))
              : NODES.textNode(text);
    };
  }
}
