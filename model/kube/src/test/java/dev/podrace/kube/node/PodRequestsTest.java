package dev.podrace.kube.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.mockwebserver.http.MockResponse;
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
  private final PodWatch watch = new PodWatch(cluster.client, "n1", true);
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
    AtomicInteger changes = new AtomicInteger();
    watch.onEveryChange(changes::incrementAndGet);

    watch.start();

    // The pod was added by the first list, and its deletion shows only in the second.
    assertThat(MockCluster.eventually(changes::get, count -> count >= 2)).isGreaterThan(1);
  }

  private Pod patchPhase() {
    return requests.patch(
        WEB,
        uid,
        "/status",
        pod -> new PodStatusBuilder(pod.getStatus()).withPhase("Running").build());
  }
}
