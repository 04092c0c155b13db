package dev.podrace.junit.internal.sdk;

import dev.podrace.junit.internal.code.Line;
import dev.podrace.junit.internal.code.Surroundings;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.store.Text;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers what the mappers and filters of one event read from the API server, and notes it. */
final class MapperLine implements Line {
  private static final String FAILURE =
      Http.reply(503, "{\"kind\":\"Status\",\"code\":503,\"reason\":\"ServiceUnavailable\"}");

  private final Server server;
  private final Surroundings around;
  private final Map<Text, Text> replies = new LinkedHashMap<>();

  /** What a mapper or a filter has made of the replies, if it has thrown. */
  @Nullable Throwable thrown;

  MapperLine(Server server, Surroundings around) {
    this.server = server;
    this.around = around;
  }

  @Override
  public String send(Http request) {
    if (!request.isRead()) {
      throw refusal(request.method() + " " + request.target());
    }
    Text asked = server.texts.of(request.toString());
    Text reply = answer(asked, around);
    if (reply.code() == 501) {
      throw refusal("GET " + request.target());
    }
    replies.put(asked, reply);
    return server.calendar.visit().shown(reply.toString());
  }

  @Override
  public void watch() {
    throw refusal("a watch");
  }

  /** Says whether its requests get the same replies there, so that the code need not run again. */
  boolean isSameIn(Surroundings other) {
    return replies.entrySet().stream()
        .allMatch(each -> answer(each.getKey(), other).equals(each.getValue()));
  }

  private Text answer(Text request, Surroundings where) {
    where.hasCalled = true;
    return where.callsFail
        ? server.texts.of(FAILURE)
        : server.answer(where.store, request, any -> false).reply();
  }

  private static NoVerdict refusal(String what) {
    return new NoVerdict(
        "the operator asks for "
            + what
            + " in a mapper or a filter. There the search follows only gets and lists");
  }
}
