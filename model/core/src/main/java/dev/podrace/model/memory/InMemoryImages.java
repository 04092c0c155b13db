package dev.podrace.model.memory;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import java.util.List;
import java.util.function.Consumer;

/**
 * A pull from the registry lasts until a host pass settles it. Any other ends, or fails, at once.
 */
public final class InMemoryImages implements ImageHost {
  /** The images that are not on the node, and what each pod is pulling. */
  public record Contents(
      PersistentMap<String, Whereabouts> absent, PersistentMap<PodUid, List<String>> pulls) {
    public static final Contents ALL_PRESENT =
        new Contents(PersistentMap.empty(), PersistentMap.empty());

    /** Returns where the image is. */
    public Whereabouts of(String image) {
      return absent.getOrDefault(image, Whereabouts.ON_THE_NODE);
    }
  }

  private final Wakeups<HostParts> host;
  private volatile Contents contents;
  private volatile Consumer<PodUid> listener = pod -> {};

  /** Creates images in this state. */
  public InMemoryImages(Contents contents, Wakeups<HostParts> host) {
    this.contents = contents;
    this.host = host;
  }

  /** Returns the state. */
  public Contents snapshot() {
    return contents;
  }

  @Override
  public boolean isPresent(String image) {
    return contents.of(image) == Whereabouts.ON_THE_NODE;
  }

  @Override
  public synchronized boolean ensurePulled(PodUid pod, String image) {
    Whereabouts whereabouts = contents.of(image);
    if (whereabouts == Whereabouts.NOWHERE) {
      throw new PortException(PortException.Kind.NOT_FOUND, "the registry has no image " + image);
    }
    List<String> pulling = contents.pulls().getOrDefault(pod, List.of());
    if (whereabouts == Whereabouts.IN_THE_REGISTRY && !pulling.contains(image)) {
      contents =
          new Contents(contents.absent(), contents.pulls().with(pod, Lists.plus(pulling, image)));
      host.wake(new HostParts.ImagePull(pod));
    }
    return whereabouts == Whereabouts.ON_THE_NODE;
  }

  @Override
  public synchronized void place(String image, Whereabouts whereabouts) {
    PersistentMap<String, Whereabouts> absent = contents.absent();
    contents =
        new Contents(
            whereabouts == Whereabouts.ON_THE_NODE
                ? absent.without(image)
                : absent.with(image, whereabouts),
            contents.pulls());
  }

  @Override
  public synchronized void settle(PodUid pod) {
    List<String> pulling = contents.pulls().get(pod);
    if (pulling == null) {
      return;
    }
    PersistentMap<String, Whereabouts> absent = contents.absent();
    for (String image : pulling) {
      absent = contents.of(image) == Whereabouts.IN_THE_REGISTRY ? absent.without(image) : absent;
    }
    contents = new Contents(absent, contents.pulls().without(pod));
    listener.accept(pod);
  }

  @Override
  public void onSettled(Consumer<PodUid> listener) {
    this.listener = listener;
  }
}
