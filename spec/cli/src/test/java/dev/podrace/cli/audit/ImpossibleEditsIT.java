package dev.podrace.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.model.cell.Lists;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each kind of impossible edit, at seeded places in the recordings, is refused at its own line
 * under their release.
 */
class ImpossibleEditsIT {
  private static final int PLACES_PER_KIND = Integer.getInteger("podrace.edits", 1);
  private static final long SEED = Long.getLong("podrace.seed", 1);

  record Place(ImpossibleEdit edit, Recording recording, int line) {}

  static List<Place> places() {
    Map<ImpossibleEdit, List<Place>> all = new EnumMap<>(ImpossibleEdit.class);
    for (Recording recording : Lists.without(Recording.profiled(), each -> !hasSimplePods(each))) {
      List<JsonNode> pods = recording.pods().stream().map(update -> update.get("object")).toList();
      for (int at = 1; at < pods.size(); at++) {
        for (ImpossibleEdit edit : ImpossibleEdit.values()) {
          if (pods.get(at - 1).at("/metadata/uid").equals(pods.get(at).at("/metadata/uid"))
              && edit.fits(pods.get(at - 1), pods.get(at))) {
            all.computeIfAbsent(edit, any -> new ArrayList<>())
                .add(new Place(edit, recording, at + 1));
          }
        }
      }
    }
    assertThat(all).containsOnlyKeys(ImpossibleEdit.values());
    Random random = new Random(SEED);
    all.values().forEach(places -> Collections.shuffle(places, random));
    return all.values().stream().flatMap(places -> places.stream().limit(PLACES_PER_KIND)).toList();
  }

  /**
   * A pod of several features may take more states to refuse than a search has, one with a storage
   * limit may end at any time, and a mirror pod may show what its successor does.
   */
  private static boolean hasSimplePods(Recording recording) {
    return Files.exists(Path.of("../../stress/lab/scenarios", recording.scenario() + ".json"))
        && !List.of(
                "evicted-for-storage",
                "static-changed-while-kubelet-down",
                "static-init-fails-beside-sidecar")
            .contains(recording.scenario());
  }

  @ParameterizedTest
  @MethodSource("places")
  void isRefused(Place place) {
    List<ObjectNode> watch = place.recording().pods();
    place
        .edit()
        .apply(
            watch.get(place.line() - 2).get("object"),
            (ObjectNode) watch.get(place.line() - 1).get("object"));

    assertThat(Conforming.of(watch, "--kubelet", place.recording().release()).refusedLines())
        .as("%s", place)
        .containsExactly(place.line());
  }
}
