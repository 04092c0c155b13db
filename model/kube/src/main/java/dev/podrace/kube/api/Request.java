package dev.podrace.kube.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Protobuf;
import dev.podrace.kube.api.type.Schema;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Tree;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * An HTTP request, as a value.
 *
 * @param target the path and the query, as they were sent
 * @param headers by their names in lower case
 * @param body a char for each byte
 */
public record Request(String method, String target, Map<String, String> headers, String body) {
  /** Copies the headers. */
  public Request {
    headers = Map.copyOf(headers);
  }

  /** Returns a request with these bytes. */
  public static Request of(String method, String target, Map<String, String> headers, byte[] body) {
    return new Request(
        method, target, headers, new String(body, java.nio.charset.StandardCharsets.ISO_8859_1));
  }

  byte[] bytes() {
    return body.getBytes(java.nio.charset.StandardCharsets.ISO_8859_1);
  }

  String text() {
    return new String(bytes(), UTF_8);
  }

  /** Returns a header, or the empty text. */
  public String header(String name) {
    return headers.getOrDefault(name, "");
  }

  String contentType() {
    return header("content-type").replaceFirst("\\s*;.*", "").toLowerCase(Locale.ROOT);
  }

  List<String> segments() {
    return Arrays.stream(target.split("\\?", 2)[0].split("/", -1))
        .filter(each -> !each.isEmpty())
        .map(each -> decode(each.replace("+", "%2B")))
        .toList();
  }

  /** Returns a parameter of the query, or the empty text. */
  String query(String name) {
    int mark = target.indexOf('?');
    return Arrays.stream(mark < 0 ? new String[0] : target.substring(mark + 1).split("&", -1))
        .filter(each -> each.startsWith(name + "="))
        .map(each -> decode(each.substring(name.length() + 1)))
        .findFirst()
        .orElse("");
  }

  boolean flag(String name) {
    return !List.of("", "false", "0").contains(query(name).toLowerCase(Locale.ROOT));
  }

  long number(String name) {
    String text = query(name);
    if (!text.matches("\\d{0,18}")) {
      throw ApiError.badRequest(name + ": must be a whole number, not \"" + text + "\"");
    }
    return text.isEmpty() ? 0 : Long.parseLong(text);
  }

  /** Reads the body as an object of this schema. */
  Tree object(Schema schema) {
    Tree object =
        switch (contentType()) {
          case "", "application/json" -> Trees.parse(text());
          case "application/yaml", "application/apply-patch+yaml" ->
              Tree.of(Trees.parseYaml("the body", text())).get(0);
          case "application/vnd.kubernetes.protobuf" -> Protobuf.read(bytes(), schema);
          default ->
              throw unsupportedType(
                  "application/json, application/yaml, application/vnd.kubernetes.protobuf");
        };
    if (!object.isMap()) {
      throw ApiError.badRequest("the body must be an object");
    }
    return object;
  }

  ApiError unsupportedType(String accepted) {
    return ApiError.of(
        415,
        "UnsupportedMediaType",
        "the body is " + contentType() + ", and must be one of: " + accepted);
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw ApiError.badRequest("the URL has a broken escape: " + text);
    }
  }
}
