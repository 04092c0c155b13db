package dev.podrace.junit.internal.sdk;

import dev.podrace.junit.internal.code.Line;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.store.Store;

/** Answers what an operator asks outside a pass, from the cluster as it is at the start. */
record StartUpLine(String who, Server server, Store store) implements Line {
  @Override
  public String send(Http request) {
    if (!request.isRead()) {
      throw refusal(request.method() + " " + request.target());
    }
    return server
        .calendar
        .visit()
        .shown(
            server
                .answer(store, server.texts.of(request.toString()), any -> false)
                .reply()
                .toString());
  }

  @Override
  public void watch() {
    throw refusal("a watch");
  }

  private NoVerdict refusal(String what) {
    return new NoVerdict(
        who
            + " asks for "
            + what
            + " while it starts. The search follows only the requests of a pass");
  }
}
