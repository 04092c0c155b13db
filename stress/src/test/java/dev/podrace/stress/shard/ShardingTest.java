package dev.podrace.stress.shard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Shards cover every check exactly once. */
final class ShardingTest {
  /** The module's real tests, through JUnit, with only their bodies skipped. */
  @ParameterizedTest
  @ValueSource(ints = {2, 12})
  void eachTestRunsInExactlyOneShard(int count) {
    List<String> all = testsOf("1/1");

    List<List<String>> shards =
        IntStream.rangeClosed(1, count).mapToObj(i -> testsOf(i + "/" + count)).toList();

    List<String> expected = new ArrayList<>();
    for (String test : all) {
      // A test of batches has one invocation for each shard.
      if (test.endsWith(" 1/1")) {
        IntStream.rangeClosed(1, count)
            .forEach(i -> expected.add(test.replace("[1] 1/1", "[" + i + "] " + i + "/" + count)));
      } else {
        expected.add(test);
      }
    }
    assertThat(all)
        .anyMatch(test -> test.contains("SoakIT"))
        .anyMatch(test -> test.contains("DeepCheckIT"))
        .anyMatch(test -> test.contains("ScenariosIT"));
    assertThat(shards.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(shards)
        .allSatisfy(shard -> assertThat(shard).hasSizeLessThan(2 * all.size() / count));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 30})
  void eachItemIsInExactlyOneBatch(int count) {
    List<Integer> items = IntStream.range(0, 17).boxed().toList();

    assertThat(
            IntStream.rangeClosed(1, count)
                .boxed()
                .flatMap(i -> new Shard(i, count).of(items).stream()))
        .containsExactlyInAnyOrderElementsOf(items);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "3", "0/4", "5/4", "1/0", "-1/4", "a/b"})
  void aShardThatDoesNotExistIsRefused(String text) {
    assertThatThrownBy(() -> Shard.parse(text)).hasMessageContaining("must be I/N");
  }

  private static List<String> testsOf(String shard) {
    List<String> ran = new ArrayList<>();
    List<Throwable> failures = new ArrayList<>();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectPackage("dev.podrace.stress"))
                .configurationParameter(Shard.PROPERTY, shard)
                .configurationParameter(DryRun.PARAMETER, "true")
                .configurationParameter("junit.jupiter.conditions.deactivate", "org.junit.*")
                .build(),
            new TestExecutionListener() {
              @Override
              public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                result.getThrowable().ifPresent(failures::add);
                if (test.isTest()) {
                  ran.add(test.getParentId().orElseThrow() + " " + test.getDisplayName());
                }
              }
            });
    assertThat(failures).isEmpty();
    return ran;
  }
}
