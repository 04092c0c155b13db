package dev.podrace.stress.port;

import static dev.podrace.model.port.PortException.Kind.NOT_FOUND;
import static dev.podrace.stress.lincheck.Scenario.given;
import static dev.podrace.stress.port.Refusals.orRefusal;
import static dev.podrace.stress.port.Refusals.require;

import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.memory.ImageHost.Whereabouts;
import dev.podrace.model.memory.InMemoryImages;
import dev.podrace.model.pod.PodUid;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.node.IdleHost;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Two pods want one image. */
final class ImagesHarness {
  private static final String IMAGE = "image";

  static final PortHarness<ImageHost> HARNESS =
      PortHarness.of(
          "InMemoryImages",
          ImageHost.class,
          contents -> new InMemoryImages(contents, new IdleHost()),
          InMemoryImages::snapshot,
          InMemoryImages.Contents.ALL_PRESENT,
          Specification::new,
          calls(),
          PortHarness.each(
              List.of(
                  given("evict").race("pull a", "pull b"),
                  given("evict").race("pull a", "settle a"),
                  given("evict", "pull a").race("settle a", "withdraw"),
                  given("evict", "pull a").race("settle a", "is present")),
              "is present",
              "evict",
              "settle a",
              "is present",
              "evict",
              "settle b",
              "is present"));

  private ImagesHarness() {}

  private static Calls<ImageHost> calls() {
    Calls<ImageHost> calls = new Calls<>();
    for (PodUid uid : List.of(new PodUid("a"), new PodUid("b"))) {
      calls
          .ask("pull " + uid, images -> orRefusal(() -> images.ensurePulled(uid, IMAGE)))
          .tell("settle " + uid, images -> images.settle(uid));
    }
    return calls
        .tell("evict", images -> images.place(IMAGE, Whereabouts.IN_THE_REGISTRY))
        .tell("withdraw", images -> images.place(IMAGE, Whereabouts.NOWHERE))
        .ask("is present", images -> images.isPresent(IMAGE));
  }

  private static final class Specification implements ImageHost {
    private final Set<PodUid> pulling = new HashSet<>();
    private Whereabouts where = Whereabouts.ON_THE_NODE;

    @Override
    public boolean isPresent(String image) {
      return where == Whereabouts.ON_THE_NODE;
    }

    @Override
    public boolean ensurePulled(PodUid pod, String image) {
      require(where != Whereabouts.NOWHERE, NOT_FOUND);
      if (!isPresent(image)) {
        pulling.add(pod);
      }
      return isPresent(image);
    }

    @Override
    public void place(String image, Whereabouts whereabouts) {
      where = whereabouts;
    }

    @Override
    public void settle(PodUid pod) {
      if (pulling.remove(pod) && where == Whereabouts.IN_THE_REGISTRY) {
        where = Whereabouts.ON_THE_NODE;
      }
    }

    @Override
    public void onSettled(Consumer<PodUid> listener) {}
  }
}
