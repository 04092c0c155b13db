package dev.podrace.cli.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a page under docs/ equal to what the code says. */
public final class GeneratedPage {
  private static final String UPDATE = "podrace.updateDocs";

  private GeneratedPage() {}

  public static void assertCurrent(String name, String text) throws IOException {
    Path page = Path.of("../../docs", name);
    String expected = "<!-- Generated. To refresh it: mvn verify -D" + UPDATE + " -->\n" + text;
    if (System.getProperty(UPDATE) != null) {
      Files.writeString(page, expected);
    }
    assertThat(page)
        .as("out of date: run mvn verify -D" + UPDATE)
        .content(StandardCharsets.UTF_8)
        .isEqualToNormalizingNewlines(expected);
  }
}
