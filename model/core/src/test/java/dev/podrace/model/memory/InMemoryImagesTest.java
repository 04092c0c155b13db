package dev.podrace.model.memory;

import static dev.podrace.model.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.Runtimes;
import dev.podrace.model.Woken;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException.Kind;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InMemoryImagesTest {
  private static final PodUid POD = Runtimes.UID;

  private final Woken<HostParts> woken = new Woken<>();
  private final InMemoryImages images =
      new InMemoryImages(InMemoryImages.Contents.ALL_PRESENT, woken);

  @Test
  void aPullIsBegunOnceAndReportsBackOnce() {
    List<PodUid> settled = new ArrayList<>();
    images.onSettled(settled::add);
    images.place("image", ImageHost.Whereabouts.IN_THE_REGISTRY);

    assertThat(List.of(images.ensurePulled(POD, "image"), images.ensurePulled(POD, "image")))
        .containsOnly(false);
    assertThat(woken.take()).containsExactly(new HostParts.ImagePull(POD));
    images.settle(POD);
    images.settle(POD);

    assertThat(settled).containsExactly(POD);
    assertThat(images.ensurePulled(POD, "image")).isTrue();
    assertThat(images.snapshot()).isEqualTo(InMemoryImages.Contents.ALL_PRESENT);
  }

  @Test
  void anImageThatLeavesTheRegistryDuringItsPullDoesNotArrive() {
    images.place("image", ImageHost.Whereabouts.IN_THE_REGISTRY);
    images.ensurePulled(POD, "image");

    images.place("image", ImageHost.Whereabouts.NOWHERE);
    images.settle(POD);

    assertFails(Kind.NOT_FOUND, () -> images.ensurePulled(POD, "image"));
  }
}
