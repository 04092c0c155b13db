package dev.podrace.junit.internal.world;

import dev.podrace.junit.internal.code.Ask;
import dev.podrace.junit.internal.code.BeginAgain;
import dev.podrace.junit.internal.code.Chance;
import dev.podrace.junit.internal.code.Cue;
import dev.podrace.junit.internal.code.Sight;
import dev.podrace.junit.internal.code.Subject;
import dev.podrace.junit.internal.code.Subject.Role;
import dev.podrace.junit.internal.code.Subject.Source;
import dev.podrace.junit.internal.code.Surroundings;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.store.Server.Change;
import dev.podrace.junit.internal.store.Server.Outcome;
import dev.podrace.junit.internal.store.Shelf;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.junit.internal.world.Mind.Own;
import dev.podrace.junit.internal.world.Mind.Run;
import dev.podrace.junit.internal.world.Mind.Work;
import dev.podrace.junit.internal.world.Move.Lane;
import dev.podrace.junit.internal.world.Move.Need;
import dev.podrace.junit.internal.world.Move.Told;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.cell.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One step of one pass: a request, or a look into the caches. */
public final class Passes {
  public static final String THROWS_NOTHING = "the controller throws nothing";
  public static final String ONLY_DECLARED_PODS =
      "the controller creates only the pods that were given to mayCreate";

  /**
   * So many passes may create objects that a cache does not show. Without a limit, there would be
   * no end to them.
   */
  public static final int UNSEEN_CREATIONS = 2;

  private enum Luck {
    GOOD("goes on with", ""),
    FAILS("fails with", Allowed.API_FAILURE),
    TIMES_OUT("times out with", Allowed.API_FAILURE),
    REVIVES("revives", Allowed.REVIVAL),
    /** After the next restart, its first list will lack this write. */
    IS_FORGOTTEN("writes, until it restarts, for", Allowed.RESTART);

    final String words;
    final String fault;

    Luck(String words, String fault) {
      this.words = words;
      this.fault = fault;
    }
  }

  private final Setting setting;
  private final Server server;
  private final World world;
  private final int index;
  private final Party party;
  private final Name primary;
  private final Draft draft;
  private final List<Supplier<Told>> story = new ArrayList<>();
  private Mind mind;
  private Work work;
  private Run run;
  private boolean hasWritten;
  private String broken = "";

  private Passes(Setting setting, World world, int index, Name primary) {
    this.setting = setting;
    this.server = setting.server;
    this.world = world;
    this.index = index;
    this.party = setting.parties.get(index);
    this.primary = primary;
    this.draft = new Draft(setting, world);
    this.mind = world.minds().get(index);
    Work entry = mind.workOn(primary);
    Run begun = entry.run() != null ? entry.run() : entry.resumesAt();
    this.work = entry.run() == null ? entry.due(false) : entry;
    this.run =
        begun != null
            ? begun
            : new Run(
                party.script.start(primary, entry.isRetry()),
                Seen.NOTHING,
                List.of(),
                false,
                Set.of());
  }

  static void addMoves(Setting setting, World world, int index, List<Move> moves) {
    Party party = setting.parties.get(index);
    Mind mind = world.minds().get(index);
    boolean isPeriodic = party.subject.role() == Role.PERIODIC;
    boolean mayBegin = !mind.caches().anyValue(cache -> cache.creations() >= UNSEEN_CREATIONS);
    party.hasWaitedForCache |= !mayBegin;

    for (Name primary : isPeriodic ? List.of(Caches.ONLY) : mind.work().keys()) {
      Work work = mind.workOn(primary);
      if (work.run() != null || (mayBegin && (isPeriodic || work.isDue()))) {
        for (Luck luck : Luck.values()) {
          int budget = party.isUser() ? -1 : setting.budgetFor(world, luck.fault);
          if ((luck != Luck.GOOD && budget < 0)
              || (luck == Luck.IS_FORGOTTEN && (isPeriodic || !mind.earlier().isEmpty()))) {
            continue;
          }
          moves.add(
              new Move(
                  new Lane(party.name, luck.words, primary),
                  luck == Luck.GOOD ? Need.OF_CODE : Need.NONE,
                  () -> new Passes(setting, world, index, primary).step(luck, budget)));
        }
      }
    }
  }

  private Move.@Nullable Step step(Luck luck, int budget) {
    if (luck != Luck.GOOD) {
      draft.spend(budget, 1);
    }
    if (run.cue().ask instanceof Ask.Send send) {
      if (!send(send.request(), luck)) {
        return null;
      }
    } else if (luck != Luck.GOOD) {
      return null;
    } else {
      // Kinds lag apart, so nothing is lost if several are read in one step.
      Set<String> read = new HashSet<>();
      while (run.cue().ask instanceof Ask.Look look
          && Collections.disjoint(read, look.resources())) {
        read.addAll(look.resources());
        look(look.resources());
      }
    }
    while (run.cue().ask instanceof Ask.Attempts) {
      advance(Math.max(1, work.attempts()), run.seen());
    }
    Cue cue = run.cue();
    if (cue.ask instanceof Ask.End end) {
      end(end);
    } else {
      work = work.running(run, party.isUser() && hasWritten ? run : work.resumesAt());
    }
    draft.minds.set(index, mind.with(primary, work));
    return new Move.Step(
        draft.finish(),
        () -> story.stream().map(Supplier::get).toList(),
        hasWritten && !party.isUser() ? party.name : "",
        broken,
        cue.thrown);
  }

  private void advance(Object reply, Seen seen) {
    run =
        new Run(
            party.script.after(run.cue(), reply), seen, run.drawn(), run.isStale(), run.created());
    for (Source source : run.cue().kept.registered()) {
      if (!mind.registered().contains(source)) {
        mind =
            mind.withRegistered(
                Lists.plus(mind.registered(), source).stream()
                    .sorted(Comparator.comparing(Source::id))
                    .toList());
        // A new informer announces all that it lists.
        Surroundings around =
            new Surroundings(mind.caches().mapValues(Mind.Cache::shelf), draft.store, false);
        if (mind.cache(source.resource()).shelf().objects().stream()
            .anyMatch(each -> party.subject.woken(source, null, each, around).contains(primary))) {
          work = work.due(true);
        }
      }
    }
  }

  private void look(List<String> resources) {
    if (!mind.caches().keySet().containsAll(resources)) {
      party.kinds.addAll(resources);
      throw new BeginAgain();
    }
    party.hasAsked |= party.subject.role() != Role.WOKEN;
    Seen.Translation versions = new Seen.Translation(run.seen());
    Map<String, List<Text>> cached = new HashMap<>();
    Map<String, List<Text>> own = new HashMap<>();
    boolean isStale = run.isStale();
    for (String resource : resources) {
      Shelf shelf =
          party.seesOwnWrites(resource, mind)
              ? mind.withOwnWrites(resource)
              : mind.cache(resource).shelf();
      cached.put(resource, shelf.objects().stream().map(each -> toPass(each, versions)).toList());
      isStale |= mind.isBehind(resource, world.store());
    }
    for (Own each : mind.own().values()) {
      if (resources.contains(each.source().resource())
          && !party.seesOwnWrites(each.source().resource(), mind)) {
        own.computeIfAbsent(each.source().id(), any -> new ArrayList<>())
            .add(toPass(each.object(), versions));
      }
    }
    Mind seeing = mind;
    Cue cue = run.cue();
    boolean begins = party.subject.role() == Role.WOKEN && run.seen().versions().isEmpty();
    story.add(
        () ->
            new Told(
                party.name,
                Words.ofLook(
                    begins ? primary : null, work.isRetry(), resources, seeing, world.store()),
                begins ? "" : cue.line));
    // Only a count of retries depends on it.
    run =
        new Run(
            cue,
            run.seen(),
            run.drawn(),
            isStale && party.subject.retries() < Subject.ENDLESS_RETRIES,
            run.created());
    advance(new Sight(cached, own), versions.seen());
  }

  private Text toPass(Text text, Seen.Translation versions) {
    Text numbered = versions.toPass(text);
    return run.drawn().isEmpty()
        ? numbered
        : numbered.edited(all -> party.script.marked(all, run.drawn()));
  }

  /** Says whether the request can have this luck. */
  private boolean send(Text asked, Luck luck) {
    party.hasAsked = true;
    // A time in a spec may start a rollout, but only if it differs from the last one.
    if (!setting.daysPass() && !party.isUser() && server.calendar.isReadOutsideStatus(asked)) {
      setting.letDaysPass();
      throw new BeginAgain();
    }
    Cue cue = run.cue();
    List<String> drawn = new ArrayList<>(run.drawn());
    for (Chance.Pool pool : cue.draws) {
      drawn.add(
          pool.firstFree(value -> drawn.contains(value) || world.mentions(value))
              .orElseThrow(() -> refusal("draws ever more values by chance, and keeps them all")));
    }
    Seen.Translation versions = new Seen.Translation(run.seen());
    Text numbered = versions.fromPass(asked, () -> refusal("makes up a resourceVersion"));
    Text request = drawn.isEmpty() ? numbered : numbered.edited(all -> Chance.filled(all, drawn));
    Outcome answered = server.answer(world.store(), request, world::mentions);
    boolean revives = answered.changes().stream().anyMatch(this::isRevival);
    if (luck == Luck.REVIVES && !revives) {
      return false;
    }
    Outcome outcome =
        revives && luck != Luck.REVIVES
            ? new Outcome(world.store(), failure(404, "NotFound"), List.of(), List.of())
            : answered;
    boolean isAnswered = luck != Luck.FAILS && luck != Luck.TIMES_OUT;
    int code = outcome.reply().code();
    if (code == 501) {
      throw refusal(
          "asks for what podrace's API server does not implement: "
              + Trees.parse(Http.bodyOf(outcome.reply().toString())).get("message").text());
    }
    if ((luck == Luck.TIMES_OUT || luck == Luck.IS_FORGOTTEN) && outcome.changes().isEmpty()) {
      return false;
    }
    Set<String> created = new HashSet<>(run.created());
    if (luck != Luck.FAILS) {
      draft.apply(outcome);
      mind = draft.minds.get(index);
      hasWritten = !outcome.changes().isEmpty();
      outcome.changes().forEach(change -> note(change, drawn, created));
    }
    story.add(
        () ->
            new Told(
                party.name,
                Words.ofRequest(Http.parse(request.toString()), outcome, luck == Luck.FAILS)
                    + (luck == Luck.TIMES_OUT
                        ? "; that takes effect, but the call times out (" + luck.fault + ")"
                        : luck == Luck.REVIVES
                            ? " again, with only a finalizer (" + luck.fault + ")"
                            : ""),
                cue.line));
    run =
        new Run(
            cue,
            run.seen(),
            List.copyOf(drawn),
            run.isStale() && luck == Luck.GOOD,
            Set.copyOf(created));
    Text reply =
        isAnswered
            ? toPass(outcome.reply(), versions)
            : luck == Luck.FAILS ? failure(503, "ServiceUnavailable") : failure(504, "Timeout");
    advance(reply, versions.seen());
    if (isAnswered && !run.cue().kept.remembering().isEmpty()) {
      mind = new OwnWrites(world, party).cached(mind, outcome, run.cue().kept.remembering());
    }
    return luck != Luck.IS_FORGOTTEN || keepsEarlierList(outcome.changes().get(0).resource());
  }

  /**
   * Says whether the cache has heard of this step's write already, so that a restart could take it
   * back.
   */
  private boolean keepsEarlierList(String resource) {
    Mind.Cache before = world.minds().get(index).caches().get(resource);
    if (before == null || before.shelf().equals(mind.cache(resource).shelf())) {
      return false;
    }
    mind = mind.withEarlier(resource, before.shelf());
    return true;
  }

  /** Says whether the SDK's own request for a finalizer has created the primary object. */
  private boolean isRevival(Change change) {
    return !run.cue().hasRunCode
        && change.old() == null
        && change.name().equals(primary)
        && change.resource().equals(party.subject.sources().get(0).resource());
  }

  private Text failure(int code, String reason) {
    return server.texts.of(
        Http.reply(
            code,
            Tree.map(
                    "apiVersion",
                    "v1",
                    "kind",
                    "Status",
                    "status",
                    "Failure",
                    "code",
                    code,
                    "reason",
                    reason,
                    "message",
                    "the request has failed")
                .toString()));
  }

  private void note(Change change, List<String> drawn, Set<String> created) {
    Tree old = change.old() == null ? Tree.MISSING : change.old().tree();
    Tree now = change.now() == null ? Tree.MISSING : change.now().tree();
    if (!old.at(Meta.FINALIZERS).equals(now.at(Meta.FINALIZERS))) {
      List<String> before = old.at(Meta.FINALIZERS).texts();
      List<String> after = now.at(Meta.FINALIZERS).texts();
      Stream.concat(before.stream(), after.stream())
          .filter(each -> before.contains(each) != after.contains(each))
          .forEach(party.finalizers::add);
    }
    if (old.exists()) {
      return;
    }
    if (change.resource().equals(Resources.PODS)
        && !party.isUser()
        && !setting.mayCreate.test(now)) {
      broken = ONLY_DECLARED_PODS;
    }
    Mind.Cache cache = mind.caches().get(change.resource());
    boolean isFresh =
        now.get("metadata").has("generateName")
            || drawn.stream().anyMatch(change.name().name()::contains);
    if (cache != null && isFresh && created.add(change.resource())) {
      mind =
          mind.with(
              change.resource(),
              new Mind.Cache(cache.shelf(), cache.gone(), cache.creations() + 1));
    }
  }

  private void end(Ask.End end) {
    Cue cue = run.cue();
    boolean threw = !end.error().isEmpty();
    if (threw && (party.firstFailure == null || (cue.hasRunCode && !party.hasCodeFailed))) {
      party.firstFailure = cue.thrown;
      party.hasCodeFailed = cue.hasRunCode;
    }
    party.hasEnded |= !threw && cue.hasRunCode;
    String then = "";
    if (party.isUser()) {
      work = threw ? work.due(true).running(null, work.resumesAt()) : Work.IDLE;
      then = ", and tries again";
    } else if (end.how() == Ask.Ending.CRASHED) {
      broken = THROWS_NOTHING;
      work = Work.IDLE;
    } else if (party.subject.role() == Role.PERIODIC) {
      work = new Work(false, false, 0, end.how() == Ask.Ending.FAILED, false, null, null);
    } else if (!Caches.knows(party, mind, primary)) {
      work = Work.IDLE;
    } else if (threw) {
      work = work.afterFailure(end.how(), party.subject.retries(), run.isStale());
      then = work.isDue() ? ", and is retried" : ", and has no retry left";
    } else {
      work = work.afterSuccess(end.how());
    }
    String words =
        threw
            ? "throws " + end.error() + then
            : end.how() == Ask.Ending.RESCHEDULED && cue.hasRunCode ? "asks to be run again" : "";
    if (!words.isEmpty()) {
      story.add(
          () ->
              new Told(
                  party.name,
                  words,
                  cue.thrown == null ? "" : party.subject.guard().lineOf(cue.thrown).orElse("")));
    }
  }

  private NoVerdict refusal(String what) {
    return new NoVerdict(
        party.name + " " + what + (run.cue().line.isEmpty() ? "" : ", at " + run.cue().line));
  }
}
