package dev.podrace.junit.internal.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.junit.internal.code.PlainSubject;
import dev.podrace.junit.internal.code.Script;
import dev.podrace.junit.internal.code.Subject;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.world.Party;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Searches a plan, and turns the result into a test's. */
public final class Check {
  private static final String LIMIT = "podrace.maxStates";
  private static final int MAX_STATES = 3_000_000;
  private static final int MAX_RUNS = 300_000;
  private static final Duration PROGRESS_PERIOD = Duration.ofSeconds(10);

  private final Trial trial;
  private final int maxStates = Integer.getInteger(LIMIT, MAX_STATES);
  private final long began = System.nanoTime();
  private long reports;
  private WorldSearch search;

  private Check(Trial trial) {
    this.trial = trial;
    this.search = new WorldSearch(trial.setting, trial.rules, this::onProgress);
  }

  /**
   * Returns the bounds within which all rules hold.
   *
   * @throws AssertionError if one is broken
   */
  public static List<String> run(Plan plan) {
    List<String> sizes = new ArrayList<>();
    for (boolean reversesLists = false; ; reversesLists = true) {
      try (Trial trial = new Trial(plan, reversesLists, Script::new)) {
        Check check = new Check(trial);
        check.judge();
        sizes.add(check.size());
        if (reversesLists
            || trial.setting.parties.stream()
                .noneMatch(
                    party ->
                        party.subject instanceof PlainSubject plain && plain.hasListedSeveral())) {
          return announced(String.join(", and with reversed lists in ", sizes), Bounds.of(trial));
        }
      }
    }
  }

  /** Prints that a search of this size has passed, and returns its bounds. */
  public static List<String> announced(String size, List<String> bounds) {
    System.out.println(
        "podrace: all rules hold in "
            + size
            + ". The search was exhaustive within these bounds:\n  - "
            + String.join("\n  - ", bounds));
    return bounds;
  }

  private void judge() {
    Optional<Finding> found;
    try {
      found =
          trial.supervised(
              () ->
                  Trial.again(
                      () -> {
                        search = new WorldSearch(trial.setting, trial.rules, this::onProgress);
                        return search.run(trial.setting.started(trial.settled));
                      }));
    } catch (OutOfMemoryError e) {
      search = new WorldSearch(trial.setting, trial.rules, () -> {});
      throw tooLarge("it has run out of memory");
    }
    trial.setting.server.requireSteadyKinds();
    if (found.isPresent()) {
      Finding finding = found.get();
      if (finding.loopStart()
          >= 0) { // What is broken for lack of a controller, or of an action, says nothing.
        requireAsked(Subject.Role.PERIODIC);
        requireActionsDone(finding);
      }
      throw trial.failure(finding, saved(finding));
    }
    requireEffective();
  }

  private void requireAsked(Subject.Role role) {
    for (Party party : trial.setting.parties) {
      if (party.subject.role() == role && !party.hasAsked && party.firstFailure == null) {
        throw new NoVerdict(
            party.name
                + " never makes a call on the cluster that it is given, so the rules have nothing"
                + " of it to judge. "
                + party
                    .subject
                    .guard()
                    .possibleHandOff()
                    .map(what -> "It seems that it " + what)
                    .orElse(
                        role == Subject.Role.WOKEN
                            ? "Give Interleavings.of an object that it watches"
                            : "The search cannot see a client of its own"));
      }
    }
  }

  private void requireActionsDone(Finding finding) {
    for (int i = 0; i < trial.setting.parties.size(); i++) {
      if (finding.last().minds().get(i).isHalfDone()) {
        throw new NoVerdict(
            "'"
                + trial.setting.parties.get(i).name
                + "' cannot go on after its first write. Make it several actions\n"
                + trial.tell(finding));
      }
    }
  }

  private void requireEffective() {
    for (Party party : trial.setting.parties) {
      Throwable first = party.firstFailure;
      if (!party.hasEnded && first != null) {
        String always = " always throws, first " + trial.secrets.withheldFrom(first.toString());
        if (party.isUser()) {
          throw new NoVerdict(
              "'" + party.name + "' never happens: it" + always, trial.secrets.withheldFrom(first));
        }
        throw new AssertionError(
            "Broken: the controller comes to its end in some run\nIt" + always,
            trial.secrets.withheldFrom(first));
      }
    }
    Stream.of(Subject.Role.PERIODIC, Subject.Role.ONCE).forEach(this::requireAsked);
    for (Judge judge : trial.rules.judges) {
      if (judge.rule.when() == Rule.When.SOMETIMES && !judge.hasHeld) {
        throw new AssertionError(
            "Broken: " + judge.rule.name() + "\nNo run reaches it, in " + size() + ".");
      }
    }
    requireAsked(Subject.Role.WOKEN);
    for (Judge judge : trial.rules.judges) {
      if (!judge.hasJudged()) {
        throw new NoVerdict(
            "the rule '"
                + judge.rule.name()
                + "' had nothing to judge, since there never are any "
                + String.join(" or ", judge.resources));
      }
    }
  }

  private String saved(Finding finding) {
    try {
      String text = SavedRun.of(finding, trial.setting, trial.reversesLists).text();
      String name =
          "interleaving-" + UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 8);
      Path folder = Findings.folder();
      Path file = Findings.write(folder, name + ".json", text);
      Path page =
          Findings.write(
              folder, name + ".html", StoryPage.of(trial.tell(finding), Bounds.of(trial)));
      return "\nTo replay it, call replay(Path.of(\""
          + file.toString().replace("\\", "/")
          + "\")) in place of check().\nAs a page: "
          + page.toAbsolutePath().toUri();
    } catch (IOException e) {
      return "\nThe run could not be saved: " + e;
    }
  }

  private int runs() {
    return trial.setting.parties.stream().mapToInt(party -> party.script.runs()).sum();
  }

  private String size() {
    return String.format(
        Locale.ROOT,
        "%,d states, with %,d runs of the code (%.1f s)",
        search.states(),
        runs(),
        (System.nanoTime() - began) / 1e9);
  }

  private void onProgress() {
    trial.setting.parties.forEach(party -> party.subject.guard().requireFit());
    if (search.states() > maxStates) {
      throw tooLarge("it has more states than -D" + LIMIT + " allows");
    }
    if (runs() > MAX_RUNS) {
      throw tooLarge("the code has been run too often");
    }
    if (System.nanoTime() - began > (reports + 1) * PROGRESS_PERIOD.toNanos()) {
      reports++;
      System.err.println("podrace: searching, so far " + size());
      if (isMemoryShort()) {
        throw tooLarge("it is running out of memory");
      }
    }
  }

  /** The collector would take hours over the last of it. */
  private static boolean isMemoryShort() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
        .flatMap(pool -> Stream.ofNullable(pool.getCollectionUsage()))
        .anyMatch(usage -> usage.getMax() > 0 && usage.getUsed() > 0.95 * usage.getMax());
  }

  private NoVerdict tooLarge(String why) {
    return new NoVerdict(
        "the search has stopped after "
            + size()
            + ", since "
            + why
            + ". Use fewer objects or actions, or allow fewer faults");
  }
}
