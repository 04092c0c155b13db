package dev.podrace.example.network;

import dev.podrace.model.Kubelet;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.port.ApiServer;
import java.time.Duration;

/** Takes one pod from creation to deletion. All but the network plug-in is podrace's own. */
public final class RunAPod {
  private static final long POLL_MILLIS = 20;

  private RunAPod() {}

  public static void main(String[] arguments) throws InterruptedException {
    try (Kubelet kubelet =
        Kubelet.builder()
            .concurrency(Concurrency.LOCK_FREE)
            .networkPlugin(new LabNetwork())
            .start()) {
      ApiServer api = kubelet.api();
      Pod pod = api.createPod(PodManifest.of("web", PodSpec.of(Container.of("app", "nginx"))));
      while (!pod.status().isReady()) {
        Thread.sleep(POLL_MILLIS);
        pod = api.getPod(pod.name()).orElseThrow();
      }
      System.out.println(pod.name() + " is ready at " + pod.status().podIp().orElseThrow());

      api.deletePod(pod.name(), pod.uid(), Duration.ofSeconds(30));
      while (api.getPod(pod.name()).isPresent()) {
        Thread.sleep(POLL_MILLIS);
      }
      System.out.println(pod.name() + " is gone");
    }
  }
}
