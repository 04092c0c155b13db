package dev.podrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;

/** The saved form of a counterexample. Every release must read all that an earlier one wrote. */
final class TraceFormat {
  static final String FORMAT = "podrace-counterexample";
  static final int VERSION = 1;
  static final int MAX_BYTES = 64 << 20;

  private static final String CHECKSUM = "checksum";

  private TraceFormat() {}

  static ObjectNode write(Trace trace) {
    ObjectNode document =
        Json.MAPPER.createObjectNode().put("format", FORMAT).put("version", VERSION);
    document.setAll((ObjectNode) Json.tree(trace));
    return document.put(CHECKSUM, checksum(document));
  }

  static Trace read(String name, InputStream in) throws IOException {
    JsonNode tree = parse(name, in);
    if (!(tree instanceof ObjectNode document) || !tree.path("format").asText().equals(FORMAT)) {
      throw new BadInput(
          name
              + ": is not a saved counterexample, such as explain writes: it lacks \"format\": \""
              + FORMAT
              + "\"");
    }
    JsonNode version = document.path("version");
    if (version.isIntegralNumber()
        && version.bigIntegerValue().compareTo(BigInteger.valueOf(VERSION)) > 0) {
      throw new BadInput(
          name
              + ": has format version "
              + version
              + ", and this podrace reads up to "
              + VERSION
              + ": use a newer podrace");
    }
    if (!version.isInt()
        || version.asInt() < 1
        || !document.path(CHECKSUM).asText().equals(checksum(document))) {
      throw new BadInput(name + ": is damaged or has been edited: it does not match its checksum");
    }
    try {
      Trace trace =
          Json.MAPPER
              .readerFor(Trace.class)
              .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
              .readValue(document);
      if (trace.pod() != null) {
        requireNonNull(trace.pod().manifest());
      }
      return trace;
    } catch (JsonProcessingException | RuntimeException e) {
      throw new BadInput(
          name + ": is damaged or has been edited: a field is missing or invalid", e);
    }
  }

  private static JsonNode parse(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new BadInput(name + ": is over the limit of " + (MAX_BYTES >> 20) + " MiB");
    }
    try {
      return Json.MAPPER.readTree(bytes);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String where = at == null ? "" : ":" + at.getLineNr() + ":" + at.getColumnNr();
      throw new BadInput(
          name + where + ": is damaged, or is not a saved counterexample: invalid JSON", e);
    }
  }

  /**
   * Tells an edited file from a changed model. It covers values and not their spelling, so that a
   * file survives reformatting.
   */
  static String checksum(ObjectNode document) {
    StringBuilder canonical = new StringBuilder();
    append(document.deepCopy().without(CHECKSUM), canonical);
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256").digest(canonical.toString().getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  private static void append(JsonNode node, StringBuilder out) {
    if (node.isObject()) {
      out.append('{');
      node.properties().stream()
          .sorted(Map.Entry.comparingByKey())
          .forEach(
              field -> {
                append(TextNode.valueOf(field.getKey()), out);
                append(field.getValue(), out);
              });
      out.append('}');
    } else if (node.isArray()) {
      out.append('[');
      node.forEach(item -> append(item, out));
      out.append(']');
    } else {
      out.append(node.isTextual() ? '"' : '=')
          .append(node.asText().length())
          .append(':')
          .append(node.asText());
    }
  }
}
