package dev.podrace.cli.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ScreenTest {
  private static List<String> printed(boolean full, int notes, int frame, int parts, int height) {
    StringWriter both = new StringWriter();
    PrintWriter to = new PrintWriter(both);
    Screen screen =
        new Screen(
            new Console(InputStream.nullInputStream(), to, to, Map.of(), false, List.of()), full);
    screen.note(Collections.nCopies(notes, "note"));
    screen.showMost(
        parts,
        (console, count) -> {
          Collections.nCopies(frame, "frame").forEach(console::line);
          Collections.nCopies(count * height, "part").forEach(console::line);
          console.line("verdict");
        });
    return both.toString().lines().toList();
  }

  @Test
  void notesAndTextFitOnAScreenAndEndWithTheVerdict() {
    Random random = new Random(40);
    for (int i = 0; i < 300; i++) {
      int notes = random.nextInt(12);
      int frame = random.nextInt(50);
      int parts = random.nextInt(60);
      int height = 1 + random.nextInt(5);
      assertThat(printed(false, notes, frame, parts, height))
          .hasSizeLessThanOrEqualTo(Screen.LINES)
          .endsWith("verdict");
      assertThat(printed(true, notes, frame, parts, height))
          .hasSize(notes + frame + parts * height + 1);
    }
  }

  @Test
  void whatIsLeftOutIsCounted() {
    assertThat(printed(false, 9, 100, 0, 1))
        .contains(
            "podrace: ... and 5 more notes, which --full shows",
            "... and 69 more lines, which --full shows");
    assertThat(printed(false, 0, 1, 50, 4)).filteredOn("part"::equals).hasSize(36);
  }
}
