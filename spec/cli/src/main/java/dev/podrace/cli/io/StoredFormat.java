package dev.podrace.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;

/**
 * A record stored as JSON, with its format's name, a version and a checksum. Every release must
 * read all that an earlier one wrote.
 *
 * @param noun what such a file is, as in "a saved counterexample"
 * @param writer what writes one, as in "explain"
 */
public record StoredFormat<T>(
    Class<T> type, String format, int version, String noun, String writer) {
  public static final int MAX_BYTES = 64 << 20;

  private static final String CHECKSUM = "checksum";

  /** Returns the document for a value. */
  public ObjectNode write(T value) {
    ObjectNode document =
        Json.MAPPER.createObjectNode().put("format", format).put("version", version);
    document.setAll((ObjectNode) Json.tree(value));
    return document.put(CHECKSUM, checksum(document));
  }

  /** Returns the value, or throws {@link BadInput} with the file's name and what is wrong. */
  public T read(String name, InputStream in) throws IOException {
    JsonNode tree = parse(name, in);
    if (!(tree instanceof ObjectNode document) || !tree.path("format").asText().equals(format)) {
      throw new BadInput(
          "%s: is not %s, such as %s writes: it lacks \"format\": \"%s\""
              .formatted(name, noun, writer, format));
    }
    JsonNode written = document.path("version");
    if (written.isIntegralNumber()
        && written.bigIntegerValue().compareTo(BigInteger.valueOf(version)) > 0) {
      throw new BadInput(
          "%s: has format version %s, and this podrace reads up to %s: use a newer podrace"
              .formatted(name, written, version));
    }
    if (!written.isInt()
        || written.asInt() < 1
        || !document.path(CHECKSUM).asText().equals(checksum(document))) {
      throw new BadInput(name + ": is damaged or has been edited: it does not match its checksum");
    }
    try {
      return Json.MAPPER
          .readerFor(type)
          .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .readValue(document);
    } catch (JsonProcessingException | RuntimeException e) {
      throw invalidField(name, e);
    }
  }

  /** Returns the error for a file whose checksum is right and whose content is not. */
  public static BadInput invalidField(String name, Exception cause) {
    return new BadInput(
        name + ": is damaged or has been edited: a field is missing or invalid", cause);
  }

  private JsonNode parse(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new BadInput(name + ": is over the limit of " + (MAX_BYTES >> 20) + " MiB");
    }
    try {
      return Json.MAPPER.readTree(bytes);
    } catch (JsonProcessingException | CharConversionException e) {
      JsonLocation at = e instanceof JsonProcessingException json ? json.getLocation() : null;
      String where = at == null ? "" : ":" + at.getLineNr() + ":" + at.getColumnNr();
      throw new BadInput(name + where + ": is damaged, or is not " + noun + ": invalid JSON", e);
    }
  }

  /**
   * Tells an edited file from a changed model. It covers values and not their spelling, so that a
   * file survives reformatting.
   */
  public static String checksum(ObjectNode document) {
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
