package dev.podrace.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.cli.io.Screen;
import dev.podrace.cli.report.Browser;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The build's one search of the whole catalogue: {@code check --report}, on the runnable jar. */
class WholeCatalogueIT {
  private static final Path REPORT = Path.of("../../target/report").toAbsolutePath().normalize();
  private static final Path PAGE = REPORT.resolve("index.html");
  private static final Path LOG = Path.of("target", "check.log");

  private static int status;

  @BeforeAll
  static void check() throws IOException, InterruptedException {
    // An earlier build's stress verdicts are not about this code.
    try (DirectoryStream<Path> earlier =
        Files.newDirectoryStream(Files.createDirectories(REPORT), "{*-of-*.json,index.html}")) {
      for (Path file : earlier) {
        Files.delete(file);
      }
    }
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseParallelGC",
                "-XX:MaxRAMPercentage=70",
                "-jar",
                Path.of("target", "podrace.jar").toAbsolutePath().toString(),
                "check",
                "--report=" + REPORT)
            .redirectErrorStream(true)
            .redirectOutput(LOG.toFile());
    builder.environment().put("XDG_CACHE_HOME", Path.of("target").toAbsolutePath().toString());
    Process process = builder.start();
    try {
      status = process.waitFor();
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void everyRaceAndSurveyHasTheRightVerdict() throws IOException {
    List<String> log = Files.readAllLines(LOG);
    assertThat(status).as("the exit status after%n%s", String.join("\n", log)).isZero();
    assertThat(log).hasSizeLessThanOrEqualTo(Screen.LINES);
    log.forEach(System.out::println);
  }

  @Test
  void thePageHasThemAllAndARunForEachRace() throws IOException {
    Document page = Jsoup.parse(PAGE);
    Library library = Library.shipped();
    assertThat(page.select(".entry").eachAttr("id")).isEqualTo(library.ids());
    assertThat(page.select("#races .entry:has(.step):has(.broken):has(.bounds)"))
        .hasSameSizeAs(library.races());
    assertThat(page.select(".scene:not(:has(.panel))")).isEmpty();
  }

  @Test
  void everyRunPlaysToItsEndAndFitsAnyWidth() {
    try (Browser browser = new Browser()) {
      for (int width : List.of(Browser.DESKTOP, 900, Browser.PHONE)) {
        browser.open(PAGE, "", width, "light");
        assertThat((Long) browser.run("return document.querySelectorAll('.ahead').length"))
            .isGreaterThanOrEqualTo(Library.shipped().races().size());
        browser.run("document.querySelectorAll('[data-move=last]').forEach((b) => b.click())");
        assertThat(browser.run("return document.querySelectorAll('.ahead').length")).isEqualTo(0L);
        assertThat(browser.overflow()).as("at %d pixels", width).isEmpty();
        assertThat(browser.complaints()).isEmpty();
      }
    }
  }
}
