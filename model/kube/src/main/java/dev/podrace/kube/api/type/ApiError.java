package dev.podrace.kube.api.type;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.api.tree.Tree;

/** A refusal, which the client gets as a Status. */
public final class ApiError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int code;
  private final transient Tree status;

  public ApiError(int code, String reason, String message, Tree details) {
    super(message, null, false, false);
    this.code = code;
    this.status =
        Tree.map(
            "apiVersion",
            "v1",
            "kind",
            "Status",
            "metadata",
            Tree.EMPTY,
            "status",
            "Failure",
            "code",
            code,
            "reason",
            reason,
            "message",
            message,
            "details",
            details);
  }

  public static ApiError of(int code, String reason, String message) {
    return new ApiError(code, reason, message, Tree.MISSING);
  }

  public static ApiError badRequest(String message) {
    return of(400, "BadRequest", message);
  }

  public static ApiError noRoute() {
    return of(404, "NotFound", "the server could not find the requested resource");
  }

  public static ApiError expired(long version) {
    return of(410, "Expired", "too old resource version: " + version);
  }

  /** Refuses what a real server would do, and this one cannot. */
  public static ApiError notImplemented(String what) {
    return of(501, "NotImplemented", "podrace's cluster does not implement " + what);
  }

  /** Refuses a request for one object. The message follows its resource and name. */
  public static ApiError about(
      int code, String reason, ResourceType type, String name, String problem) {
    return new ApiError(
        code, reason, type.qualified() + " \"" + name + "\" " + problem, type.details(name));
  }

  public static ApiError notFound(ResourceType type, String name) {
    return about(404, "NotFound", type, name, "not found");
  }

  public static ApiError forbidden(ResourceType type, String name, String why) {
    return about(403, "Forbidden", type, name, "is forbidden: " + why);
  }

  public static ApiError conflict(ResourceType type, String name, String why) {
    return new ApiError(
        409,
        "Conflict",
        "Operation cannot be fulfilled on " + type.qualified() + " \"" + name + "\": " + why,
        type.details(name));
  }

  /** Returns the same refusal with a cause that clients look for. */
  public ApiError because(String reason, String message, String field) {
    Tree cause =
        Tree.map("reason", reason, "message", message, "field", Tree.of(field).unlessZero());
    return new ApiError(
        code,
        status.get("reason").text(),
        getMessage(),
        status.get("details").edit("causes", all -> all.plus(cause)));
  }

  public int code() {
    return code;
  }

  public Tree status() {
    return status;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
