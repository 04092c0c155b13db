package dev.podrace.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.cli.io.Console;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StepTableTest {
  private static Trace.Entry step(String lane, String narration) {
    return new Trace.Entry(
        lane, null, lane, narration, new Trace.RawCall("t", "m", List.of(), null, null));
  }

  private static String print(int columns, Integer loopStart, Trace.Entry... steps) {
    StringWriter out = new StringWriter();
    PrintWriter writer = new PrintWriter(out);
    Console console =
        new Console(
            InputStream.nullInputStream(),
            writer,
            writer,
            Map.of("COLUMNS", "" + columns),
            false,
            List.of());
    Trace trace =
        new Trace(
            "r",
            "buggy",
            null,
            null,
            null,
            null,
            false,
            "locking",
            "rule",
            "",
            "",
            loopStart,
            null,
            List.of(steps),
            List.of());
    new StepTable(console, trace, false).printLanes();
    return out.toString();
  }

  @Test
  void wrapsCellsDropsSilentLanesAndMarksTheLoop() {
    assertThat(
            print(
                40,
                2,
                step("timer", null),
                step("relist", "lists the sandboxes and finds none"),
                step("worker", "waits")))
        .isEqualTo(
            """
                | relist              | worker
            ----+---------------------+-------------
              1 | lists the sandboxes |
                | and finds none      |
            === what follows repeats for ever ===
              2 |                     | waits
            ----+---------------------+-------------
              ... and back to step 2, for ever.
            """);
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 80, 100, 120})
  void fitsTheWidth(int columns) {
    Trace.Entry[] steps =
        IntStream.range(0, 6)
            .mapToObj(i -> step("lane " + i, "records FailedCreatePodSandBox ".repeat(i + 1)))
            .toArray(Trace.Entry[]::new);
    assertThat(print(columns, null, steps).lines())
        .isNotEmpty()
        .allMatch(line -> line.length() <= columns);
  }
}
