package dev.podrace.junit.internal.store;

import dev.podrace.kube.api.Request;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A request, which is kept as a text of five lines. */
public record Http(String method, String target, String contentType, String agent, String body) {
  /** Reads what {@link #toString} wrote. */
  public static Http parse(String text) {
    String[] lines = text.split("\n", 5);
    return new Http(lines[0], lines[1], lines[2], lines[3], lines[4]);
  }

  /** Returns a reply as it is kept. */
  public static String reply(int code, String body) {
    return code + body;
  }

  public static int codeOf(String reply) {
    return Integer.parseInt(reply, 0, 3, 10);
  }

  public static String bodyOf(String reply) {
    return reply.substring(3);
  }

  /**
   * Returns the path's parts from the kind on: its name in the store, an object and a subresource.
   */
  public List<String> subject() {
    List<String> path = new ArrayList<>(List.of(target.replaceFirst("\\?.*", "").split("/", -1)));
    boolean grouped = target.startsWith("/apis/");
    int start = grouped ? 4 : 3;
    if (path.size() <= start || !target.startsWith("/api")) {
      return List.of("", "", "");
    }
    start += path.get(start).equals("namespaces") && path.size() > start + 2 ? 2 : 0;
    path.addAll(List.of("", ""));
    return List.of(
        path.get(start) + (grouped ? "." + path.get(2) : ""),
        path.get(start + 1),
        path.get(start + 2));
  }

  public String resource() {
    return subject().get(0);
  }

  public boolean isRead() {
    return method.equals("GET");
  }

  Request toRequest() {
    return Request.of(
        method,
        target,
        Map.of("content-type", contentType, "user-agent", agent),
        body.getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public String toString() {
    return String.join("\n", method, target, contentType, agent, body);
  }
}
