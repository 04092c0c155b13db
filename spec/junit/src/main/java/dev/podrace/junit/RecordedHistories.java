package dev.podrace.junit;

import dev.podrace.explorer.internal.Traces;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.junit.internal.pod.Secrets;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The histories of a real watch, one for each pod. The pods take turns at the nodes' numbers. */
record RecordedHistories(List<SavedHistory> pods) implements HistorySource, HistorySource.Graph {
  @Override
  public Graph at(Instant now, Reading reading) {
    return new RecordedHistories(pods.stream().map(each -> each.movedTo(now)).toList());
  }

  @Override
  public List<String> bounds() {
    return List.of(
        "the updates of "
            + (pods.size() == 1
                ? "one recorded pod"
                : pods.size() + " recorded pods, each by itself")
            + ", with none skipped",
        "the truth is what each status shows",
        "a pod's last update has just come, and is at rest");
  }

  @Override
  public Secrets secrets() {
    return new Secrets(
        pods.stream().flatMap(each -> each.seen().stream()).map(Truth::pod).toList());
  }

  @Override
  public void requireComplete() {}

  @Override
  public List<Traces.Edge<Truth>> first() {
    return IntStream.range(0, pods.size()).mapToObj(pod -> node(pod).next().get(0)).toList();
  }

  @Override
  public Traces.Node<Truth> node(int number) {
    Traces.Node<Truth> own = pods.get(number % pods.size()).node(number / pods.size());
    return new Traces.Node<>(
        own.next().stream()
            .map(edge -> new Traces.Edge<>(edge.told(), number + pods.size()))
            .toList(),
        own.rests());
  }

  @Override
  public boolean skips() {
    return false;
  }

  @Override
  public int complexityOf(Truth truth) {
    return 0;
  }

  @Override
  public SavedHistory cut(List<Written> path, Optional<Truth> rest) {
    return pods.stream()
        .filter(each -> each.seen().contains(path.get(0).update()))
        .findAny()
        .orElseThrow()
        .cut(path, rest);
  }
}
