package dev.podrace.kube.cluster;

import dev.podrace.kube.api.Reply;
import dev.podrace.kube.api.type.ApiError;
import dev.podrace.model.api.tree.Tree;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Sends one watch's events. It ends at its timeout, or with 410 when it has fallen too far behind.
 */
final class WatchStream {
  static final int MOST_BEHIND = 100_000;
  private static final Duration BOOKMARKS = Duration.ofSeconds(10);
  private static final Duration LONGEST = Duration.ofMinutes(30);

  private final LiveStore store;
  private final Reply.Watch watch;
  private final Feed feed;
  private Optional<Feed.Change> place;

  /** Takes its place at once. Call it under the store's monitor, together with the request. */
  WatchStream(LiveStore store, Reply.Watch watch) {
    this.store = store;
    this.watch = watch;
    this.feed = store.feed(watch.resource());
    this.place = feed.placeOf(watch.after());
  }

  void sendTo(Connection client) throws IOException, InterruptedException {
    long start = System.nanoTime();
    long end =
        start
            + (watch.timeout().isZero() || watch.timeout().compareTo(LONGEST) > 0
                    ? LONGEST
                    : watch.timeout())
                .toNanos();
    try {
      for (Tree event : watch.first()) {
        client.sendEvent(event);
      }
      for (long due = start; due - end < 0; ) {
        due =
            Math.min(end - System.nanoTime(), BOOKMARKS.toNanos()) < BOOKMARKS.toNanos()
                ? end
                : System.nanoTime() + BOOKMARKS.toNanos();
        send(client, watch.bookmark().apply(sendUntil(due, client)));
      }
    } catch (ApiError e) {
      client.sendEvent(Tree.map("type", "ERROR", "object", e.status()));
    }
    client.endStream();
  }

  /** Returns the version up to which it has sent all. */
  private long sendUntil(long due, Connection client) throws IOException, InterruptedException {
    while (true) {
      Feed.Change next;
      synchronized (store) {
        Feed.Change last =
            place
                .filter(each -> feed.behind(each) <= MOST_BEHIND)
                .orElseThrow(() -> ApiError.expired(watch.after()));
        while (last.next == null && due - System.nanoTime() > 0) {
          TimeUnit.NANOSECONDS.timedWait(store, due - System.nanoTime());
        }
        next = last.next;
        if (next == null || due - System.nanoTime() <= 0) {
          return next == null ? store.version() : next.version - 1;
        }
      }
      place = Optional.of(next);
      send(client, watch.event().apply(next.old, next.now));
    }
  }

  private static void send(Connection client, Tree event) throws IOException {
    if (event.exists()) {
      client.sendEvent(event);
    }
  }
}
