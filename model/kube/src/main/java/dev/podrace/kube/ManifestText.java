package dev.podrace.kube;

import dev.podrace.kube.text.Decoding;
import dev.podrace.kube.text.Field;
import dev.podrace.kube.text.JsonReader;
import dev.podrace.kube.text.Source;
import dev.podrace.kube.text.TextException;
import dev.podrace.kube.text.YamlReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The documents of a manifest, less what tools have printed around them.
 *
 * @param notes what was passed over
 */
record ManifestText(Source source, List<Field> documents, List<String> notes) {
  static final int MAX_BYTES = 16 << 20;
  static final int MAX_VALUES = 500_000;

  private static final Pattern JSON_START = Pattern.compile("[\\s\\[]*+\\{\\s*+\"");
  private static final Pattern SEPARATOR = Pattern.compile("(?m)^---[ \\t]*$");

  /** The byte order mark of each file that was joined on, and the lines of tools. */
  private static final Pattern NOISE =
      Pattern.compile("(?md)(?:^|(?<=[}\\]]))\\ufeff+|^\\ufeff*+(?:" + Decoding.TOOL_LINE + ").*");

  /** Where the first object, or anything that might belong to it, may begin. */
  private static final Pattern FIRST_OBJECT =
      Pattern.compile(
          "(?md)^(?:[ \\t]*+[-{#%\"'&]|[ \\t]*+\\[\\s*+\\{|[ \\t]*+[a-z]\\w*+ *+:(?!\\S))");

  /** What {@code helm install --dry-run} prints after the last object. */
  private static final Pattern HELM_NOTES = Pattern.compile("(?md)^NOTES:$");

  /** The chart's values, which {@code --debug} puts into that header. They are no object. */
  private static final Pattern HELM_VALUES =
      Pattern.compile("(?msd)^(?:USER-SUPPLIED|COMPUTED) VALUES:$.*?^(?:HOOKS|MANIFEST):$");

  static ManifestText read(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new TextException(name + ": is over the limit of " + (MAX_BYTES >> 20) + " MiB");
    }
    StringWriter decoded = new StringWriter();
    Decoding.open(new ByteArrayInputStream(bytes), CodingErrorAction.REPORT).transferTo(decoded);
    List<String> notes = new ArrayList<>();
    String text = withoutFrame(name, NOISE.matcher(decoded.toString()).replaceAll(""), notes);
    String json = SEPARATOR.matcher(text).replaceAll("");
    if (!JSON_START.matcher(json).lookingAt()) {
      return yaml(name, text, notes);
    }
    Source source = new Source(name, 1, MAX_VALUES, true);
    try (JsonReader reader = new JsonReader(source, new StringReader(json), false)) {
      List<Field> documents = new ArrayList<>();
      for (Field next = reader.next(); next != null; next = reader.next()) {
        documents.add(next);
      }
      return new ManifestText(source, documents, notes);
    } catch (TextException.Malformed notJson) {
      // As for kubectl, JSON with comments, or with YAML after it, is YAML.
      try {
        return yaml(name, text, notes);
      } catch (TextException notYaml) {
        throw notJson;
      }
    }
  }

  private static ManifestText yaml(String name, String text, List<String> notes) {
    Source source = new Source(name, 1, MAX_VALUES, true);
    return new ManifestText(source, YamlReader.read(source, text), notes);
  }

  /** Blanks a header above the first object, and Helm's notes after the last. */
  private static String withoutFrame(String name, String text, List<String> notes) {
    Matcher first = FIRST_OBJECT.matcher(text);
    int start = first.find() ? first.start() : 0;
    String header = text.substring(0, start);
    Matcher values = HELM_VALUES.matcher(text);
    boolean hasValues = header.contains(" VALUES:") && values.find() && first.find(values.end());
    // An object with odd keys, or in brackets, is no header.
    if (!hasValues
        && (header.isBlank()
            || header.matches("(?si).*(kind|apiVersion|containers).*|\\s*\\[\\W.*"))) {
      start = 0;
    } else {
      start = hasValues ? first.start() : start;
      notes.add(name + ":1: passed over the text above the first object");
    }
    Matcher helm = HELM_NOTES.matcher(text);
    boolean hasNotes = helm.find(start) && text.indexOf("\nkind:", helm.end()) < 0;
    return text.substring(0, start).replaceAll("[^\\n]", "")
        + text.substring(start, hasNotes ? helm.start() : text.length());
  }
}
