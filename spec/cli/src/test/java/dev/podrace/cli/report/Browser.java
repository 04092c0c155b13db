package dev.podrace.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * The installed Chromium, headless and offline. Selenium is given both programs and fetches none.
 */
public final class Browser implements AutoCloseable {
  public static final int DESKTOP = 1280;
  public static final int PHONE = 360;

  private static final String REQUIRE = "PODRACE_REQUIRE_CHROMIUM";

  /** Selenium warns that it lacks typed DevTools bindings, which nothing here uses. */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  final ChromeDriver driver;

  /** Skips the test if a program is missing, or fails it if Chromium is required. */
  public Browser() {
    Optional<File> chromium = onPath("chromium");
    Optional<File> chromedriver = onPath("chromedriver");
    boolean installed = chromium.isPresent() && chromedriver.isPresent();
    if (System.getenv(REQUIRE) != null) {
      assertThat(installed)
          .as("%s is set, so chromium and chromedriver must be on the PATH", REQUIRE)
          .isTrue();
    }
    assumeTrue(installed, "the report's tests need chromium and chromedriver on the PATH");
    SELENIUM.setLevel(Level.SEVERE);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.get())
            .addArguments(
                "--headless",
                "--no-sandbox", // The sandbox refuses root, which a CI container often is.
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND");
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.get()).build(),
            options);
  }

  /** Loads a page afresh, at the entry that {@code anchor} names unless that is empty. */
  public void open(Path page, String anchor, int width, String scheme) {
    open(page, anchor, width, 760, scheme);
  }

  void open(Path page, String anchor, int width, int height, String scheme) {
    driver.get("about:blank");
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    driver.get(page.toUri() + (anchor.isEmpty() ? "" : "#" + anchor));
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Brings an element into view, and leaves the pointer on it. */
  void pointAt(String selector) {
    driver.executeScript("arguments[0].scrollIntoView({block: 'nearest'})", find(selector));
    new Actions(driver, Duration.ZERO).moveToElement(find(selector)).perform();
  }

  void clickWhereThePointerIs() {
    new Actions(driver).click().perform();
  }

  /** Tells whether the element's top and bottom are on the screen, with nothing over them. */
  boolean shows(String selector) {
    return Boolean.TRUE.equals(
        driver.executeScript(
            """
            const { left, top, bottom, width } = arguments[0].getBoundingClientRect();
            return [top + 2, bottom - 2].every((y) => arguments[0].contains(document.elementFromPoint(left + width / 2, y)));
            """,
            find(selector)));
  }

  /** Returns the ids of the entries that the filter has left. */
  List<?> entries() {
    return (List<?>)
        run(
            "return [...document.querySelectorAll('#races .entry:not([hidden])')].map((each) =>"
                + " each.id)");
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Returns the text that can be seen, on one line. */
  String text(String selector) {
    return find(selector).getText().replaceAll("\\s+", " ");
  }

  public Object run(String script) {
    return driver.executeScript(script);
  }

  /** Returns what was logged since the last call: errors, and all that the policy has blocked. */
  public List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  /** Opens all that is folded, and returns what then makes the page scroll sideways. */
  public List<?> overflow() {
    return (List<?>)
        run(
            """
            document.querySelectorAll('details').forEach((each) => { each.open = true; });
            return [...document.body.querySelectorAll(':not(.scroll *)')]
              .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth)
              .map((each) => each.outerHTML.slice(0, 200));
            """);
  }

  private static Optional<File> onPath(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .map(Path::toFile)
        .findFirst();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
