package dev.podrace.junit.internal.sdk;

import dev.podrace.junit.internal.code.Line;
import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.junit.internal.store.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Answers the lists of the SDK's informers from a cache, and hands each other request on. */
final class InformerLine implements Line {
  private static final StackWalker STACK = StackWalker.getInstance();

  /** The lists that informers have asked for. */
  final List<String> lists = new ArrayList<>();

  Line others;

  /** While it is set, the stack need not be searched for an informer. */
  boolean isStarting;

  private final Server server;
  private final Function<String, List<Text>> cache;
  private final Function<Text, String> shown;

  InformerLine(
      Server server,
      Function<String, List<Text>> cache,
      Function<Text, String> shown,
      Line others) {
    this.server = server;
    this.cache = cache;
    this.shown = shown;
    this.others = others;
  }

  @Override
  public String send(Http request) {
    if (!request.isRead() || !isInformer()) {
      return others.send(request);
    }
    String target = request.target().replaceFirst("limit=\\d+", "limit=0");
    if (!isStarting) {
      lists.add(target);
    }
    String reply = shown.apply(server.list(target, cache.apply(request.resource())));
    // The SDK trusts its own write only while that is newer than the informer's list.
    return reply.replace(
        "\"resourceVersion\":\"" + Texts.LATEST + "\"", "\"resourceVersion\":\"1\"");
  }

  @Override
  public void watch() {
    if (!isInformer()) {
      others.watch();
    }
  }

  /** A mapper runs within the informer that starts, so the nearest of the two has asked. */
  private boolean isInformer() {
    return isStarting
        || STACK.walk(
            frames ->
                frames
                    .limit(60)
                    .map(StackWalker.StackFrame::getClassName)
                    .filter(
                        name ->
                            name.endsWith(".InformerWrapper")
                                || name.endsWith(".ProcessorListener"))
                    .findFirst()
                    .filter(name -> name.endsWith(".InformerWrapper"))
                    .isPresent());
  }
}
