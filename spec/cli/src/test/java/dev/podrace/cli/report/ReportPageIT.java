package dev.podrace.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.cli.Ran;
import dev.podrace.cli.Shop;
import dev.podrace.cli.Toys;
import dev.podrace.cli.check.Library;
import dev.podrace.spec.race.Race;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** The page as a reader meets it, in Chromium. */
class ReportPageIT {
  private static final String HOSTILE_POD =
      """
      {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: "<img src=x onerror=alert(4)>"},
       spec: {hostNetwork: true, containers: [{name: a, image: a}]}}
      """;

  private static final int LONG_RUN = 16;

  @TempDir static Path folder;
  private static Path page;
  private static Browser browser;

  @BeforeAll
  static void writeThePage() {
    List<Race> races =
        new ArrayList<>(
            List.of(
                Shop.closing("closing", ""),
                Shop.flapping("flapping"),
                Shop.closing(Shop.HOSTILE, Shop.HOSTILE),
                Toys.LOST_LETTER,
                Shop.sellingOut("long", LONG_RUN)));
    for (int i = 0; i < 4; i++) {
      races.add(Toys.sale("liveness-probe-" + i, Toys.seat(false), Toys.seat(true)));
    }
    Library library = Toys.library(races.toArray(Race[]::new));
    List<String> words = new ArrayList<>(List.of("check", "-f", "-", "--report=" + folder));
    words.addAll(library.ids());
    Map<String, String> environment = Map.of("XDG_CACHE_HOME", folder.toString());
    Ran ran = Ran.run(library, environment, false, HOSTILE_POD, words.toArray(String[]::new));
    assertThat(ran.status()).as(ran.err()).isEqualTo(1);
    ReportFolder report = new ReportFolder(folder);
    report.store(
        new StressResults(
            new Origin(Shop.HOSTILE, 1, 2, Shop.HOSTILE, Shop.HOSTILE),
            "run",
            List.of(new StressResults.Row(Shop.HOSTILE, "lincheck", "locking", "bounded", 1)),
            List.of(new StressResults.Failure(Shop.HOSTILE, "jcstress"))));
    page = report.page();
  }

  /** Here and not before all, so that each test is listed as skipped where Chromium is absent. */
  @BeforeEach
  void startTheBrowser() {
    if (browser == null) {
      browser = new Browser();
    }
  }

  @AfterEach
  void nothingWasBlockedOrThrown() {
    if (browser != null) {
      assertThat(browser.complaints()).isEmpty();
    }
  }

  @AfterAll
  static void stopTheBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void theKeysStepThroughARunAndThePanelsFollow() {
    browser.open(page, "closing", Browser.DESKTOP, "light");
    assertThat(browser.text("#closing .side")).contains("At the start", "red, locked");

    browser.press(Keys.ARROW_RIGHT);
    assertThat(current("closing")).contains("makes the door open");
    assertThat(browser.text("#closing .side"))
        .contains("red, open", "was: red, locked", "uncounted");
    assertThat(browser.text("#closing .scene:not([hidden]) mark")).isEqualTo("open");
    assertThat(browser.find("#closing .spoken").getDomProperty("textContent"))
        .isEqualTo("Step 1. clerk makes the door open. door: red, open");

    browser.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
    assertThat(current("closing")).contains("makes the door closed", "breaks the rule");
    assertThat(browser.text("#closing .side")).contains("Step 3 of 3", "red, closed");

    browser.press(Keys.ARROW_LEFT);
    assertThat(current("closing")).contains("makes the stock counted");
  }

  @Test
  void aRaceCanBeFoundOpenedAndPlayedWithNoMouse() {
    browser.open(page, "", Browser.DESKTOP, "light");
    browser.find(".filter input").sendKeys("LOST-l");
    assertThat(browser.text("#races .entries")).contains("lost-letter").doesNotContain("closing");

    browser.press(Keys.TAB, Keys.ENTER, Keys.TAB, Keys.TAB, Keys.END);
    assertThat(current("lost-letter")).contains("Fault: the post fails");
    browser.press(Keys.HOME);
    assertThat(browser.text("#lost-letter .count")).isEqualTo("At the start");
  }

  @Test
  void aLoopIsFramedAndGoesRound() {
    browser.open(page, "flapping", Browser.DESKTOP, "light");
    assertThat(browser.text("#flapping .loop")).contains("repeat for ever", "door closed");
    String first = browser.text("#flapping .loop .n");

    browser.find("#flapping [data-move=last]").click();
    browser.press(Keys.ARROW_RIGHT);

    assertThat(browser.text("#flapping .count")).startsWith("Step " + first + " of");
    assertThat(browser.text("#flapping .broken")).contains("Back to step " + first + ", for ever");
  }

  @Test
  void anArrowRunsFromItsActorsLaneToItsPartys() {
    browser.open(page, "closing", Browser.DESKTOP, "light");
    var arrow = browser.find("#closing .step:nth-child(2) .arrow").getRect();
    var clerk = browser.find("#closing .lane:nth-child(1)").getRect();
    var stock = browser.find("#closing .lane:nth-child(3)").getRect();

    assertThat(browser.text("#closing .lanes")).isEqualTo("clerk door stock");
    assertThat(arrow.x).isBetween(clerk.x, clerk.x + clerk.width);
    assertThat(arrow.x + arrow.width).isBetween(stock.x, stock.x + stock.width);
  }

  @Test
  void onAPhoneTheStepAndThePanelsAreInViewTogether() {
    browser.open(page, "closing", Browser.PHONE, "light");
    browser.find("#closing .step").click();

    assertThat(
            browser.run(
                """
                const box = (part) => document.querySelector('#closing ' + part).getBoundingClientRect();
                const step = box('[aria-current=step]');
                return box('.lanes').bottom <= step.top && step.bottom <= box('.side').top
                  && box('.side').bottom <= innerHeight + 1;
                """))
        .isEqualTo(true);
    assertThat(browser.overflow()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1280, 600", "360, 760", "740, 360"})
  void nextStaysUnderThePointerAndEachStepComesIntoView(int width, int height) {
    browser.open(page, "long", width, height, "light");
    browser.pointAt("#long [data-move=next]");

    for (int step = 1; step <= LONG_RUN; step++) {
      browser.clickWhereThePointerIs();
      assertThat(browser.shows("#long [aria-current=step]")).as("step %d", step).isTrue();
    }

    assertThat(browser.text("#long .count")).isEqualTo("Step 16 of 16");
    assertThat(browser.shows("#long .broken")).isTrue();
    assertThat(browser.shows("#long .scene:not([hidden])")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"360, 760", "740, 360", "568, 320", "844, 390"})
  void onAPhoneNothingHidesTheBrokenRule(int width, int height) {
    browser.open(page, "long", width, height, "light");
    browser.press(Keys.ARROW_RIGHT.toString().repeat(LONG_RUN));

    assertThat(browser.shows("#long .broken")).isTrue();
    assertThat(browser.shows("#long .controls")).isTrue();
  }

  @Test
  void onAPhoneAValueThatHasGoneIsStruckOut() {
    browser.open(page, "long", Browser.PHONE, "light");
    browser.press(Keys.ARROW_RIGHT);

    assertThat(browser.text("#long .scene:not([hidden])"))
        .containsIgnoringCase("dusty was: full sign gone was: new stock");
    assertThat(browser.find("#long .scene:not([hidden]) del").getCssValue("text-decoration-line"))
        .isEqualTo("line-through");
  }

  @Test
  void theKeysStepTheRaceOnTheScreenAndNotTheOneWithTheFocus() {
    browser.open(page, "closing", Browser.DESKTOP, "light");
    browser.find("#closing [data-move=next]").click();
    browser.run(
        "const other = document.getElementById('long'); other.open = true; other.scrollIntoView()");

    browser.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);

    assertThat(browser.text("#long .count")).isEqualTo("Step 2 of 16");
    assertThat(browser.text("#closing .count")).isEqualTo("Step 1 of 3");
  }

  @Test
  void aRowSaysItsKindOfRuleAndTheFilterFindsIt() {
    browser.open(page, "", Browser.DESKTOP, "light");
    assertThat(browser.text("#closing summary")).contains("safety rule");
    assertThat(browser.text("#flapping summary")).contains("liveness rule");

    browser.find(".filter input").sendKeys("Liveness");
    assertThat(browser.entries()).isEqualTo(List.of("flapping", "lost-letter"));
  }

  @Test
  void aLinkToAnUnknownRaceSaysSo() {
    browser.open(page, "closed", Browser.DESKTOP, "light");
    assertThat(browser.text("[role=alert]")).contains("no race", "closed");
    assertThat(browser.shows("[role=alert]")).isTrue();

    browser.find("#closing summary").click();
    assertThat(browser.text("body")).doesNotContain("no race");
    browser.open(page, "races", Browser.DESKTOP, "light");
    assertThat(browser.text("body")).doesNotContain("no race");
  }

  @Test
  void oneShardCountsWhatItRanAndTheFilterFindsTheRest(@TempDir Path other) {
    Race[] races =
        IntStream.range(0, 8).mapToObj(i -> Shop.flapping("race-" + i)).toArray(Race[]::new);
    open(other, Toys.library(races), "--shard=1/2");

    assertThat(browser.text(".coverage")).startsWith("This run covers 5 of 9 scenarios,");
    assertThat(browser.text(".tile")).contains("4 of 4 break their rule", "4 not run");
    assertThat(browser.text("#race-1 summary")).contains("not run", "liveness rule");
    browser.find(".filter input").sendKeys("not run");
    assertThat(browser.entries()).isEqualTo(List.of("race-1", "race-3", "race-5", "race-7"));
  }

  @Test
  void aWrongVerdictIsNamedAndOpenWithARunOfItsOwn(@TempDir Path other) {
    open(
        other,
        Toys.library(Toys.DOUBLE_SALE, Toys.sale("unfixed", Toys.seat(false), Toys.seat(false))));

    assertThat(browser.text("header"))
        .contains("A check has failed", "Wrong verdict: unfixed.", "2 of 3 searches");
    assertThat(browser.text("#unfixed summary")).contains("failed: violated");
    browser.find("#unfixed .player ~ .player [data-move=last]").click();
    assertThat(browser.shows("#unfixed .player ~ .player .broken")).isTrue();
    assertThat(browser.text("#unfixed .count")).isEqualTo("At the start");
  }

  @Test
  void anIncompleteSearchNeitherHoldsNorFails(@TempDir Path other) {
    open(other, Toys.LIBRARY, "--max-states=1");

    assertThat(browser.text("header"))
        .contains("The results are incomplete", "no verdict", "2 incomplete")
        .doesNotContain("0 of");
    browser.find("#double-sale summary").click();
    assertThat(browser.text("#double-sale"))
        .contains("incomplete")
        .doesNotContain("holds", "failed");
    assertThat(browser.overflow()).isEmpty();
  }

  @Test
  void stressResultsOpenByThemselvesOnlyWhenOneIsWrong(@TempDir Path other) {
    open(other, Toys.LIBRARY);
    ReportFolder report = new ReportFolder(other);
    report.store(Shop.stress(1, 1, "lock-free", "exhausted"));
    browser.open(report.page(), "", Browser.PHONE, "light");
    assertThat(browser.text("#lincheck")).contains("all as they should be").doesNotContain("Till");
    browser.find("#lincheck summary").click();
    assertThat(browser.text("#lincheck tbody")).contains("Till 1", "exhausted", "1,200 runs");

    report.store(Shop.stress(1, 1, "broken", "bounded"));
    browser.open(report.page(), "", Browser.PHONE, "light");
    assertThat(browser.text("header")).contains("Lincheck: 1 wrong verdict");
    assertThat(browser.text("#lincheck tbody")).contains("not caught");
    assertThat(browser.overflow()).isEmpty();
  }

  @Test
  void aUsersPodThatBreaksARuleIsOpenAndPlays() {
    browser.open(page, "web", Browser.DESKTOP, "light");
    assertThat(browser.text("#pods")).contains("Your pods", "failed: violated", "Two clerks");

    browser.press(Keys.ARROW_RIGHT);
    assertThat(browser.text("#web .count")).startsWith("Step 1 of");
    assertThat(browser.text("#web .broken")).contains("safety rule one-sale");
  }

  @Test
  void namesAndMessagesStayText() {
    browser.open(page, "", Browser.DESKTOP, "light");
    assertThat(browser.overflow()).isEmpty();
    browser.run("document.querySelectorAll('[data-move=last]').forEach((b) => b.click())");

    assertThat(browser.run("return document.querySelectorAll('img, script, style').length"))
        .isEqualTo(2L);
    assertThat((List<?>) browser.run("return [...document.links].map((link) => link.host)"))
        .isNotEmpty()
        .allMatch("github.com"::equals);
    assertThat(browser.text("body"))
        .contains(Shop.HOSTILE.replace("\u202e", "\\u202e"), "<img src=x onerror=alert(4)>/web")
        .doesNotContain("\u202e");
  }

  @Test
  void thePolicyWouldStopAScriptThatGotIn() {
    browser.open(page, "", Browser.DESKTOP, "light");
    Object ran =
        browser.run(
            """
            const script = document.createElement('script');
            script.textContent = 'window.ran = true';
            document.body.append(script);
            return window.ran === true;
            """);

    assertThat(ran).isEqualTo(false);
    assertThat(browser.complaints()).singleElement().asString().contains("Content Security Policy");
  }

  /** WCAG asks for 4.5 to 1. */
  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void allTextStandsOutFromItsBackground(String scheme) {
    browser.open(page, "closing", Browser.PHONE, scheme);
    browser.press(Keys.ARROW_RIGHT);
    List<?> found =
        (List<?>)
            browser.run(
                """
                const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((c) => c / 255)
                  .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
                  .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
                const behind = (each) => {
                  const colour = getComputedStyle(each).backgroundColor;
                  return colour === 'rgba(0, 0, 0, 0)' ? behind(each.parentElement) : light(colour);
                };
                const faint = [...document.body.querySelectorAll('*')].filter((each) => {
                  const ratio = light(getComputedStyle(each).color) / behind(each);
                  return each.textContent && Math.max(ratio, 1 / ratio) < 4.5;
                });
                return [behind(document.body) > 0.5 ? 'light' : 'dark', ...faint.map((each) => each.outerHTML)];
                """);

    assertThat(found).isEqualTo(List.of(scheme));
  }

  private static void open(Path other, Library library, String... options) {
    String[] words =
        Stream.concat(Stream.of("check", "--report=" + other), Stream.of(options))
            .toArray(String[]::new);
    Ran.run(library, Map.of("XDG_CACHE_HOME", other.toString()), false, "", words);
    browser.open(new ReportFolder(other).page(), "", Browser.DESKTOP, "light");
  }

  private static String current(String race) {
    return browser.text("#" + race + " [aria-current=step]");
  }
}
