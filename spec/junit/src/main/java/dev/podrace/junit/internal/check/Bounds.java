package dev.podrace.junit.internal.check;

import dev.podrace.junit.internal.code.Subject;
import dev.podrace.junit.internal.pod.Stamp;
import dev.podrace.junit.internal.world.Party;
import dev.podrace.junit.internal.world.Passes;
import dev.podrace.junit.internal.world.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** All that limits a search. */
final class Bounds {
  private Bounds() {}

  static List<String> of(Trial trial) {
    Setting setting = trial.setting;
    Predicate<Subject.Role> has =
        role -> setting.parties.stream().anyMatch(party -> party.subject.role() == role);
    List<String> bounds = new ArrayList<>();
    setting.budgets.forEach(
        each -> bounds.add("up to " + each.times() + " of: " + String.join(", ", each.faults())));
    if (setting.budgets.isEmpty()) {
      bounds.add("no fault");
    }
    setting.parties.stream()
        .filter(Party::isUser)
        .forEach(party -> bounds.add("once, at any moment: " + party.name));
    if (has.test(Subject.Role.PERIODIC)) {
      bounds.add(
          "a plain controller may run at any time, so a wake-up that it lacks goes unnoticed");
      bounds.add(
          "a lister lists by name or in reverse, the same way throughout a run, and in no other"
              + " order");
    }
    if (has.test(Subject.Role.WOKEN)) {
      bounds.add(
          "the SDK's periodic reconciliation, resync and rate limit are off, and no next pass is"
              + " ever imminent");
      bounds.add(
          "a reconciler reads its caches as they are when its pass begins, and its dependents run"
              + " one after the other, in one order");
      bounds.add("a pass that throws on a stale cache uses up no retry");
      bounds.add("the SDK's own two races happen only as the faults SWALLOWED_EVENT and REVIVAL");
    }
    bounds.add(
        "a controller has one cache for each kind, which lags behind any number of changes and"
            + " catches up in one step; a restart takes one kind back");
    setting
        .server
        .lacking()
        .forEach(kind -> bounds.add("the cluster has no definition of " + kind));
    if (setting.parties.stream().anyMatch(party -> party.hasMapperThatCalls)) {
      bounds.add(
          "the calls that mappers and filters make while a cache catches up are part of that step,"
              + " and fail together");
    }
    if (setting.parties.stream().anyMatch(party -> party.hasWaitedForCache)) {
      bounds.add(
          "a cache catches up after "
              + Passes.UNSEEN_CREATIONS
              + " passes that have created an object with a fresh name");
    }
    bounds.add(
        "the client repeats no failed request by itself, and Event objects and the frames of stack"
            + " traces are dropped");
    bounds.add(
        "the resourceVersions of one object keep their order, and say nothing about those of"
            + " another");
    bounds.add(
        setting.daysPass()
            ? "each time is within the last seconds, "
                + Stamp.DAYS.toDays()
                + " days ago or 11 years ago: that time passes at any moment at which the caches"
                + " are current, and does in the end"
            : "all happens within one second, since no code is seen to compare times");
    bounds.add(
        "a pass of the control plane is one step on the live store, and its short waits are over at"
            + " once");
    if (setting.parties.stream().anyMatch(party -> party.script.drawsNumbers())) {
      bounds.add("what the code draws by chance is only sampled, so a rare value goes unseen");
    }
    if (!setting.kubelets.bounds.isEmpty()) {
      bounds.add(
          "each pod has what it refers to, and runs as if it had a node to itself; a Job's pod ends"
              + " in the end");
      bounds.addAll(setting.kubelets.bounds);
    }
    return List.copyOf(bounds);
  }
}
