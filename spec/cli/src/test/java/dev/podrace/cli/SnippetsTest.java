package dev.podrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The Java in these pages stands in {@code examples}, which CI compiles and runs. */
class SnippetsTest {
  private static final Path ROOT = Path.of("../..");
  private static final Pattern JAVA_BLOCK = Pattern.compile("```java\\n(.*?)```", Pattern.DOTALL);
  private static final List<String> PAGES_WITH_CODE =
      List.of(
          "README.md",
          "docs/library.md",
          "docs/testing.md",
          "docs/embedded-kubelet.md",
          "docs/cluster.md");

  static List<String> pages() throws IOException {
    try (Stream<Path> tutorials = Files.list(ROOT.resolve("docs/start"))) {
      return Stream.concat(
              PAGES_WITH_CODE.stream(), tutorials.map(page -> "docs/start/" + page.getFileName()))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everySnippetIsPartOfAnExample(String page) throws IOException {
    List<String> snippets =
        JAVA_BLOCK
            .matcher(Files.readString(ROOT.resolve(page)))
            .results()
            .map(block -> block.group(1))
            .toList();
    StringBuilder sources = new StringBuilder();
    try (Stream<Path> files = Files.walk(ROOT.resolve("examples"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".java")).toList()) {
        sources.append(dense(Files.readString(file)));
      }
    }

    if (PAGES_WITH_CODE.contains(page)) {
      assertThat(snippets).isNotEmpty();
    }
    assertThat(snippets.stream().filter(snippet -> sources.indexOf(dense(snippet)) < 0)).isEmpty();
  }

  private static String dense(String code) {
    return code.replaceAll("\\s+", "");
  }
}
