package dev.podrace.junit.internal.check;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.junit.internal.world.Move;
import dev.podrace.junit.internal.world.Setting;
import dev.podrace.junit.internal.world.World;
import dev.podrace.kube.text.Decoding;
import dev.podrace.model.api.tree.Meta;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A finding as a file. It holds the order of the moves and nothing of any object, not even a name.
 *
 * @param caches the kinds that each controller caches
 * @param loopStart as in {@link Finding}
 */
record SavedRun(
    String format,
    int version,
    String rule,
    boolean reversesLists,
    boolean daysPass,
    List<List<String>> caches,
    int loopStart,
    List<String> moves) {
  static final String FORMAT = "podrace-interleaving";
  static final int VERSION = 1;

  private static final long MAX_BYTES = 16 << 20;
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(
              DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));

  /**
   * Names moves along a run. An object goes by the order of its creation, since its name may be
   * drawn by chance.
   */
  static final class Names {
    private final Map<String, String> aliases =
        new TreeMap<>(Comparator.comparing(String::length).reversed().thenComparing(each -> each));
    private final Set<String> uids = new HashSet<>();

    void meet(World world) {
      for (Text object : world.store().objects()) {
        if (uids.add(Meta.uid(object.tree()))) {
          aliases.put(object.name().name(), "#" + uids.size());
          aliases.put(Meta.uid(object.tree()), "#" + uids.size());
        }
      }
    }

    String of(Move move) {
      String subject = move.lane().subject().toString();
      for (Map.Entry<String, String> alias : aliases.entrySet()) {
        subject =
            subject.replaceAll(
                "(?<![\\w.#-])" + Pattern.quote(alias.getKey()) + "(?![\\w.=-])", alias.getValue());
      }
      return new Move.Lane(move.lane().actor(), move.lane().what(), subject).toString();
    }
  }

  static SavedRun of(Finding finding, Setting setting, boolean reversesLists) {
    Names names = new Names();
    names.meet(finding.start());
    List<String> moves = new ArrayList<>();
    for (Finding.Taken taken : finding.steps()) {
      moves.add(names.of(taken.move()));
      names.meet(taken.step().world());
    }
    return new SavedRun(
        FORMAT,
        VERSION,
        finding.rules().get(0),
        reversesLists,
        setting.daysPass(),
        setting.parties.stream().map(party -> List.copyOf(party.kinds)).toList(),
        finding.loopStart(),
        moves);
  }

  static SavedRun read(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new IllegalArgumentException(
            file + ": is over the limit of " + (MAX_BYTES >> 20) + " MiB");
      }
      JsonNode tree = JSON.readTree(file.toFile());
      if (!tree.path("format").asText().equals(FORMAT) || tree.path("version").asInt() != VERSION) {
        throw new IllegalArgumentException(file + ": is no " + FORMAT + " of version " + VERSION);
      }
      SavedRun run = JSON.treeToValue(tree, SavedRun.class);
      if (run.loopStart() < -1 || run.loopStart() > run.moves().size()) {
        throw new IllegalArgumentException(file + ": loopStart is not among the moves");
      }
      return run;
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          file
              + (e.getLocation() == null ? "" : ":" + Math.max(1, e.getLocation().getLineNr()))
              + ": "
              + e.getOriginalMessage(),
          e);
    } catch (IOException e) {
      throw new IllegalArgumentException(file + ": cannot be read: " + Decoding.reason(e), e);
    }
  }

  String text() throws IOException {
    return JSON.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n";
  }
}
