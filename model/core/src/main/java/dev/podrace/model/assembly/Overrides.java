package dev.podrace.model.assembly;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import java.time.Duration;
import java.util.Map;

/** What runs in place of the shipped parts and stages, in one life of a kubelet. */
public interface Overrides {
  /** The shipped code, untouched. */
  Overrides NONE = new Overrides() {};

  /** Returns what the passes get wherever they are handed this type. */
  default <T> T hand(Class<T> type, T shipped) {
    return shipped;
  }

  /** Runs one stage of the kubelet's, and returns the next. */
  default Stage<KubeletParts> run(Stage<KubeletParts> stage, KubeletParts kubelet) {
    return stage.run(kubelet);
  }

  /** Returns further passes that run by themselves, with their periods. */
  default Map<Stage<KubeletParts>, Duration> periodicPasses() {
    return Map.of();
  }
}
