package dev.podrace.kube.api;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.model.api.tree.Tree;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;

/** What the edge answers. */
public sealed interface Reply {
  /** A reply that is all there, as a value. The warnings go into headers. */
  record Whole(int code, String contentType, String body, List<String> warnings) implements Reply {
    /** Copies the warnings. */
    public Whole {
      warnings = List.copyOf(warnings);
    }
  }

  /**
   * A watch, which whoever holds the store's changes goes on to serve.
   *
   * @param resource the store's name for the kind
   * @param first the events that come before any change
   * @param after the version after which the changes begin
   * @param event gives the event for an object as it was and as it is, if the watch is to see it
   * @param bookmark gives the event that says that a version has been reached, if they are wanted
   * @param timeout zero if the client names none
   */
  record Watch(
      String resource,
      List<Tree> first,
      long after,
      BiFunction<Tree, Tree, Tree> event,
      java.util.function.LongFunction<Tree> bookmark,
      Duration timeout)
      implements Reply {}

  static Whole json(int code, Tree body) {
    return new Whole(code, "application/json", body + "\n", List.of());
  }

  static Whole text(String body) {
    return new Whole(200, "text/plain", body, List.of());
  }

  static Whole of(ApiError error) {
    return json(error.code(), error.status());
  }
}
