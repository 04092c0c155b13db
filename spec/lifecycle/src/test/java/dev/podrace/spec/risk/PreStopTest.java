package dev.podrace.spec.risk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.api.tree.Tree;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreStopTest {
  private static PreStop exec(String... words) {
    return PreStop.of(
        Tree.map("env", Tree.list(Tree.map("name", "DELAY", "value", "7")))
            .withAt("lifecycle.preStop.exec.command", List.of(words)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          sleep 15 => 15000 => true
          /bin/sleep 1m 2s => 62000 => true
          exec sleep 0.5 => 500 => true
          sleep 5 && nginx -s quit => 5000 => true
          echo 'a; sleep 9' >/proc/1/fd/1 2>&1; sleep "5"; sleep 10 || true => 15000 => true
          sleep $DELAY; sleep "${DELAY}" => 14000 => true
          sleep $OTHER => 0 => false
          sleep $((DELAY * 2)) => 0 => false
          /app/drain && sleep 20 => 20000 => false
          sleep 3; while pgrep app; do sleep 100; done => 3000 => false
          if [ -f /a ]; then true; sleep 100; fi => 0 => false
          check || sleep 100 => 0 => false
          sleep 100 & => 0 => false
          timeout 5 sleep 100 => 0 => false
          touch /tmp/leaving # sleep 100 => 0 => true
          exit 0; sleep 100 => 0 => true
          """)
  void aScriptTakesAtLeastTheSleepsThatItCannotAvoid(String script, long millis, boolean exact) {
    PreStop hook = exec("/bin/bash", "-ec", script);
    assertThat(hook.sleep()).hasMillis(millis);
    assertThat(hook.exact()).isEqualTo(exact);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          /usr/sbin/nginx -c /etc/n.conf -s quit => 2
          apachectl -k graceful-stop => 2
          kill 1 => 2
          kill -SIGTERM $(pidof app) => 2
          kill -s INT 1 => 2
          pkill -9 -f app => 2
          killall app; sleep 1; kill 1 => 2
          nginx -s reload => 9
          kill -USR1 1 => 9
          kill -0 1 => 9
          pkill --signal=HUP app => 9
          """)
  void theProgramServesUntilTheHookStopsIt(String command, long seconds) {
    assertThat(exec("sh", "-c", "sleep 2; " + command + "; sleep 7").serving().sleep())
        .hasSeconds(seconds);
  }

  @Test
  void aCommandNeedsNoShell() {
    assertThat(exec("/usr/bin/sleep", "30")).isEqualTo(new PreStop(Duration.ofSeconds(30), true));
    assertThat(exec("sleep", "infinity").sleep()).isEqualTo(PreStop.FOR_EVER);
    assertThat(exec("sh", "/hooks/stop.sh")).isEqualTo(new PreStop(Duration.ZERO, false));
    assertThat(exec("sleep", "$(DELAY)").exact()).isFalse();
  }

  @Test
  void whateverFollowsASleepCannotShortenIt() {
    List<String> words =
        List.of(
            "sleep", "9", "1e99", "-1", ";", "&&", "||", "&", "|", "\n", "'", "\"", "$", "$DELAY",
            "(", "sh", "-c", "exec", "if", "#", ">", "\\");
    Random random = new Random(19);
    for (int i = 0; i < 2000; i++) {
      String rest =
          random
              .ints(random.nextInt(8), 0, words.size())
              .mapToObj(words::get)
              .collect(Collectors.joining(" "));
      assertThat(exec("sh", "-c", "sleep 4; " + rest).sleep())
          .as(rest)
          .isGreaterThanOrEqualTo(Duration.ofSeconds(4));
    }
  }
}
