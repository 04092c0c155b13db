package dev.podrace.junit.internal.check;

import dev.podrace.junit.internal.code.BeginAgain;
import dev.podrace.junit.internal.code.Script;
import dev.podrace.junit.internal.code.Subject;
import dev.podrace.junit.internal.pod.Secrets;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.world.Allowed;
import dev.podrace.junit.internal.world.Party;
import dev.podrace.junit.internal.world.Passes;
import dev.podrace.junit.internal.world.Setting;
import dev.podrace.junit.internal.world.World;
import dev.podrace.model.cell.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A plan, set up for one search or one replay. */
public final class Trial implements AutoCloseable {
  final Plan plan;
  final boolean reversesLists;
  public final Setting setting;
  final Rules rules;
  final Secrets secrets;
  public final World settled;

  public Trial(Plan plan, boolean reversesLists, BiFunction<Subject, Server, Script> scripts) {
    this.plan = plan;
    this.reversesLists = reversesLists;
    this.secrets = new Secrets(Lists.concat(plan.objects(), List.copyOf(plan.mayCreate())));
    Server server = new Server(plan.definitions());
    this.setting = new Setting(server, plan.budgets(), plan.profile(), plan.explored());
    var furniture = Furniture.of(server, plan.objects());
    this.rules =
        new Rules(
            plan.rules().stream().map(rule -> new Judge(rule, server, secrets)).toList(),
            setting.parties);
    this.settled = again(() -> setting.settled(furniture));
    if (!plan.mayCreate().isEmpty()) {
      setting.mayCreate = Furniture.isAmong(server, settled.store(), plan.mayCreate());
    }
    for (Plan.Code code : plan.code()) {
      Subject subject = code.in(server, settled.store(), reversesLists);
      long namesakes =
          setting.parties.stream()
              .filter(party -> party.subject.name().equals(subject.name()))
              .count();
      Script script = scripts.apply(subject, server);
      if (subject.role() != Subject.Role.ONCE
          && plan.budgets().stream().anyMatch(Allowed::hasRestart)) {
        subject.guard().requireNoDrawnConstant();
      }
      setting.parties.add(
          new Party(subject.name() + (namesakes == 0 ? "" : " " + (namesakes + 1)), script));
      if (subject.role() != Subject.Role.ONCE && script.mayCompareTimes()) {
        setting.letDaysPass();
        server.calendar.followClock();
      }
    }
  }

  /** Repeats the work until the cluster has all the parts that it needs. */
  static <T> T again(Supplier<T> work) {
    while (true) {
      try {
        return work.get();
      } catch (BeginAgain e) {
        // All that has been learnt of the code and the server still holds.
      }
    }
  }

  /** Runs the work while each party's guard patrols. */
  <T> T supervised(Supplier<T> work) {
    Supplier<T> guarded = work;
    for (Party party : setting.parties) {
      Supplier<T> inner = guarded;
      guarded = () -> party.subject.guard().supervise(inner);
    }
    return guarded.get();
  }

  Story tell(Finding finding) {
    List<String> remarks = new ArrayList<>();
    thrownIn(finding)
        .ifPresent(
            thrown ->
                remarks.add(
                    "The last exception is "
                        + secrets
                            .withheldFrom(thrown.toString())
                            .lines()
                            .findFirst()
                            .orElse("")
                            .replaceFirst(" Received status: .*", "")));
    if (reversesLists) {
      remarks.add("In this run a lister lists in reverse order of names: a cache has no order.");
    }
    return Story.of(finding, remarks);
  }

  AssertionError failure(Finding finding, String more) {
    return new AssertionError(
        tell(finding) + more, secrets.withheldFrom(thrownIn(finding).orElse(null)));
  }

  private static Optional<Throwable> thrownIn(Finding finding) {
    return finding.steps().stream()
        .flatMap(each -> Stream.ofNullable(each.step().thrown()))
        .reduce((earlier, later) -> later)
        .filter(
            any ->
                finding.rules().contains(Passes.THROWS_NOTHING)
                    || finding.rules().contains(Rules.STOPS_THROWING));
  }

  @Override
  public void close() {
    setting.parties.forEach(party -> party.script.close());
  }
}
