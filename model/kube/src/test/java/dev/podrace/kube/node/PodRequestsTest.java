package dev.podrace.kube.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.mockwebserver.http.MockResponse;
import io.fabric8.mockwebserver.http.WebSocketListener;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PodRequestsTest {
  private static final String APP = "nodeName: n1, containers: [{name: app, image: 'app:1'}]";
  private static final PodName WEB = PodName.of("web");

  private final MockCluster cluster = new MockCluster();
  private final PodWatch watch = new PodWatch(cluster.client, "n1", true, PodWatch.LONGEST_SILENCE);
  private final PodRequests requests = new PodRequests(cluster.client, watch);
  private final Pod web = cluster.create("name: web", APP);
  private final PodUid uid = new PodUid(web.getMetadata().getUid());

  @AfterEach
  void close() {
    watch.close();
    cluster.close();
  }

  @Test
  void aPatchDoesNotReachANamesake() {
    assertThat(requests.get(WEB)).isPresent();
    cluster.client.resource(web).delete();
    cluster.create("name: web", APP);

    assertThatThrownBy(this::patchPhase)
        .isInstanceOfSatisfying(
            PortException.class, e -> assertThat(e.kind()).isEqualTo(PortException.Kind.CONFLICT));
    assertThat(cluster.get("web").getStatus()).isNull();
  }

  @Test
  void aPatchKeepsWhatWasWrittenSinceItsRead() {
    assertThat(requests.get(WEB)).isPresent();
    web.setStatus(new PodStatusBuilder().withNominatedNodeName("theirs").build());
    cluster.client.resource(web).updateStatus();

    Pod patched = patchPhase();

    assertThat(patched.getStatus().getPhase()).isEqualTo("Running");
    assertThat(patched.getStatus().getNominatedNodeName()).isEqualTo("theirs");
  }

  @Test
  void aDeleteCarriesTheUid() {
    List<String> bodies = new CopyOnWriteArrayList<>();
    cluster.interceptor =
        request -> {
          bodies.add(request.getUtf8Body());
          return Optional.of(new MockResponse().setResponseCode(200).setBody("{}"));
        };

    requests.delete(WEB, uid, Duration.ZERO);

    assertThat(bodies)
        .singleElement()
        .asString()
        .contains("\"preconditions\":{\"uid\":\"" + uid + "\"}", "\"gracePeriodSeconds\":0");
  }

  @Test
  void aForbiddenReadIsAnsweredFromTheWatch() {
    assertThatThrownBy(watch::list).hasMessageContaining("has not listed");
    watch.start();
    MockCluster.eventually(watch::isSynced, synced -> synced);
    cluster.interceptor = request -> Optional.of(new MockResponse().setResponseCode(403));

    assertThat(requests.get(WEB)).isPresent();
    assertThat(requests.get(PodName.of("gone"))).isEmpty();
  }

  @Test
  void aWatchThatIsTooOldLeadsToANewList() {
    AtomicInteger lists = new AtomicInteger();
    cluster.interceptor =
        request -> {
          boolean watching = request.getPath().contains("watch=true");
          if (!watching && lists.incrementAndGet() == 2) {
            String empty =
                "{\"kind\":\"PodList\",\"apiVersion\":\"v1\",\"metadata\":{\"resourceVersion\":\"99\"},\"items\":[]}";
            return Optional.of(new MockResponse().setResponseCode(200).setBody(empty));
          }
          return watching ? Optional.of(new MockResponse().setResponseCode(410)) : Optional.empty();
        };
    List<Integer> listed = new CopyOnWriteArrayList<>();
    watch.onPodsChanged(() -> listed.add(watch.list().size()));

    watch.start();

    // The pod was added by the first list, and its deletion shows only in the second.
    MockCluster.eventually(() -> listed, all -> all.size() >= 2);
    assertThat(listed).startsWith(1, 0);
  }

  @Test
  void aWatchThatHasGoneSilentIsReplacedWithNoNewList() {
    List<String> paths = new CopyOnWriteArrayList<>();
    cluster.interceptor =
        request -> {
          boolean first = request.getPath().contains("watch=true") && paths.size() == 1;
          if (request.getPath().startsWith("/api/v1/pods")) {
            paths.add(request.getPath());
          }
          return first
              ? Optional.of(new MockResponse().withWebSocketUpgrade(new WebSocketListener() {}))
              : Optional.empty();
        };
    try (PodWatch impatient = new PodWatch(cluster.client, "n1", true, Duration.ofMillis(300))) {
      impatient.start();
      MockCluster.eventually(impatient::isSynced, synced -> synced);

      cluster.create("name: late", APP);

      MockCluster.eventually(impatient::list, pods -> pods.size() == 2);
      assertThat(paths.stream().skip(1)).allMatch(path -> path.contains("resourceVersion="));
    }
    assertThat(PodWatch.LONGEST_SILENCE).isLessThanOrEqualTo(Duration.ofSeconds(30));
  }

  private Pod patchPhase() {
    return requests.patchStatus(
        WEB, uid, pod -> new PodStatusBuilder(pod.getStatus()).withPhase("Running").build());
  }
}
