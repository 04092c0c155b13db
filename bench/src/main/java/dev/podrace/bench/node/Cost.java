package dev.podrace.bench.node;

/** What is measured. Each is for the whole node, not for one pod. */
enum Cost {
  START("all created and Ready, ms", 1),
  LIFECYCLES("all created, Ready, deleted and gone, ms", 1),
  ONE_MORE("one more lifecycle beside them, ms", 1),
  RESTART("a restart, until all are adopted, ms", 1),
  IDLE("idle in real time, ms of CPU a second", 2),
  IDLE_RELIST("an idle relist, back to back, ms", 2),
  IDLE_SYNC_LOOP("an idle sync loop, back to back, ms", 2),
  HEAP("heap, kB", 0),
  THREADS("threads", 0);

  final String label;
  final String format;

  Cost(String label, int decimals) {
    this.label = label;
    this.format = "%,10." + decimals + "f";
  }
}
