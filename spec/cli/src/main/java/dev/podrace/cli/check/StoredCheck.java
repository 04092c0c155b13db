package dev.podrace.cli.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.StoredFormat;
import dev.podrace.cli.report.CheckResults;
import dev.podrace.cli.report.Origin;
import dev.podrace.cli.report.ReportFolder;
import dev.podrace.cli.report.Searched;
import dev.podrace.cli.report.Subject;
import dev.podrace.kube.Manifests;
import dev.podrace.model.cell.Lists;
import dev.podrace.spec.race.Race;
import dev.podrace.spec.race.Survey;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.world.Effort;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the outcomes of {@code check --report} for its result file. */
final class StoredCheck {
  private final ReportFolder folder;
  private final Shard shard;
  private final String options;
  private final List<List<Check>> checks;
  private final List<Subject> subjects;
  private final List<Searched> searches = new ArrayList<>();

  /** Takes the checks of every subject, those of other shards included. */
  StoredCheck(
      Path folder,
      Library library,
      Effort effort,
      @Nullable String order,
      Shard shard,
      List<List<Check>> checks) {
    this.folder = new ReportFolder(folder);
    this.shard = shard;
    this.checks = checks;
    this.subjects = checks.stream().map(each -> subject(each, library)).toList();
    this.options =
        "--concurrency "
            + Json.name(effort.concurrency())
            + (effort.budget().isPresent() ? " --budget " + effort.budget().getAsInt() : "")
            + (effort.deep() ? " --deep" : "")
            + (order == null ? "" : " --order " + order)
            + checks.stream()
                .flatMap(List::stream)
                .map(Check::kubelet)
                .filter(each -> each != Profile.SHIPPED)
                .findAny()
                .map(each -> " --kubelet " + each.label())
                .orElse("");
  }

  void add(Outcome outcome) {
    for (int subject = 0; subject < checks.size(); subject++) {
      int variant = checks.get(subject).indexOf(outcome.check());
      if (variant >= 0) {
        searches.add(
            new Searched(
                subject,
                variant,
                Json.name(outcome.verdict()),
                outcome.exit() == Exit.OK ? null : outcome.problem(),
                outcome.size().states(),
                outcome.time().toMillis(),
                Lists.concat(outcome.bounds(), outcome.advice().stream().toList()),
                outcome.diagram(),
                outcome.assessment()));
      }
    }
  }

  /** Stores the outcomes so far. The page shows the others as not run. */
  void store() {
    folder.store(
        new CheckResults(Origin.now(shard.index(), shard.count()), options, subjects, searches));
  }

  Path page() {
    return folder.page();
  }

  private static Subject subject(List<Check> checks, Library library) {
    String name = checks.get(0).race();
    List<Subject.Variant> variants =
        checks.stream()
            .map(each -> new Subject.Variant(each.mustBreak() != null, each.repair()))
            .toList();
    Manifests.Entry pod = checks.get(0).pod();
    if (pod != null) {
      String digest = StoredFormat.checksum((ObjectNode) Json.tree(SavedPod.of(pod.manifest())));
      String title = pod.manifest().name() + " (" + pod.location() + ")";
      return new Subject(name, title, null, new Subject.Pod(digest, pod.unmodelled()), variants);
    }
    return library
        .race(name)
        .map(race -> new Subject(name, race.title(), bug(race), null, variants))
        .orElseGet(() -> new Subject(name, titleOf(name, library), null, null, variants));
  }

  private static Subject.Bug bug(Race race) {
    return new Subject.Bug(
        race.upstream(),
        race.story(),
        race.repair(),
        race.rule().id(),
        Json.name(race.rule().kind()),
        race.rule().statement());
  }

  private static String titleOf(String survey, Library library) {
    return library.surveys().stream()
        .filter(each -> each.id().equals(survey))
        .map(Survey::title)
        .findFirst()
        .orElseThrow();
  }
}
