package dev.podrace.kube.node;

import static dev.podrace.kube.node.MockCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.mockwebserver.http.MockResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterEventsTest {
  private static final PodEvent UNHEALTHY = event("web", Reason.UNHEALTHY);
  private static final PodEvent KILLING = event("web", Reason.KILLING);

  private final SpamFilter spam = new SpamFilter(SpamFilter.PERIOD);

  @Test
  void aPodGetsABurstAndThenOneEventInFiveMinutes() {
    assertThat(passing(UNHEALTHY, Duration.ZERO)).isEqualTo(25);
    assertThat(passing(UNHEALTHY, Duration.ofSeconds(299))).isZero();
    assertThat(passing(UNHEALTHY, Duration.ofMinutes(5))).isEqualTo(1);
    assertThat(passing(UNHEALTHY, Duration.ofDays(1))).isEqualTo(25);
    assertThat(passing(KILLING, Duration.ofDays(1))).isEqualTo(25);
    assertThat(passing(event("other", Reason.UNHEALTHY), Duration.ofDays(1))).isEqualTo(25);
  }

  /** The other event comes last, so all has been sent once it shows. */
  @ParameterizedTest
  @CsvSource({"503, 0, 30, 25", "503, 11, 1, 1", "503, 12, 1, 0", "403, 1, 1, 0"})
  void anEventWaitsForAServerThatIsAway(int code, int failures, int recorded, int arrived) {
    try (MockCluster cluster = new MockCluster();
        ClusterEvents events =
            new ClusterEvents(
                cluster.client,
                new EventSeries("n1", uid -> Optional.empty()),
                spam,
                Duration.ZERO)) {
      cluster.client.getConfiguration().setRequestRetryBackoffLimit(0);
      AtomicInteger left = new AtomicInteger(failures);
      cluster.interceptor =
          request ->
              !request.getMethod().equals("GET") && left.getAndDecrement() > 0
                  ? Optional.of(new MockResponse().setResponseCode(code))
                  : Optional.empty();

      IntStream.range(0, recorded).forEach(each -> events.record(UNHEALTHY));
      events.record(KILLING);

      List<Event> all =
          eventually(
              () -> cluster.client.v1().events().list().getItems(),
              found -> found.stream().anyMatch(each -> each.getReason().equals("Killing")));
      assertThat(all.stream().mapToInt(Event::getCount).sum() - 1).isEqualTo(arrived);
    }
  }

  private long passing(PodEvent event, Duration at) {
    return IntStream.range(0, 30).filter(each -> spam.lets(event, Instant.EPOCH.plus(at))).count();
  }

  private static PodEvent event(String pod, Reason reason) {
    return new PodEvent(new PodUid(pod), PodName.of(pod), Optional.empty(), reason, "why");
  }
}
