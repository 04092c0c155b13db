package dev.podrace.junit.internal.check;

import dev.podrace.junit.internal.store.Text;
import dev.podrace.junit.internal.world.Mind;
import dev.podrace.junit.internal.world.Party;
import dev.podrace.junit.internal.world.World;
import dev.podrace.model.api.tree.Meta;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The user's rules and the built-in ones, as questions about one world. */
final class Rules {
  static final String RESTS = "the controller comes to rest";
  static final String STOPS_THROWING = "the controller stops throwing";
  static final String FINALIZES = "each finalizer is removed in the end";

  /** The control plane's own, which a foreign one may hold up. */
  private static final Pattern BUILT_IN =
      Pattern.compile("orphan|foregroundDeletion|(.*\\.)?kubernetes\\.io/.*");

  final List<Judge> judges;
  private final List<Party> parties;

  Rules(List<Judge> judges, List<Party> parties) {
    this.judges = judges;
    this.parties = parties;
  }

  /** Returns the rules that must always hold, and do not here. */
  List<String> brokenAt(World world) {
    judges.forEach(judge -> judge.meet(world));
    return broken(Rule.When.ALWAYS, world);
  }

  /** Returns the rules that are broken if the world comes back for ever, the user's first. */
  List<String> brokenForEver(World world) {
    List<String> broken = broken(Rule.When.EVENTUALLY, world);
    if (world.store().objects().stream()
        .map(Text::tree)
        .filter(Meta::isDeleting)
        .flatMap(each -> each.at(Meta.FINALIZERS).texts().stream())
        .anyMatch(this::isOwed)) {
      broken.add(FINALIZES);
    }
    if (world.minds().stream().anyMatch(Mind::isFailing)) {
      broken.add(STOPS_THROWING);
    }
    return broken;
  }

  boolean isUsers(String rule) {
    return judges.stream().anyMatch(judge -> judge.rule.name().equals(rule));
  }

  /**
   * One that no controller ever touches belongs to somebody outside the test, if the test has rules
   * of its own.
   */
  private boolean isOwed(String finalizer) {
    return !BUILT_IN.matcher(finalizer).matches()
        && (judges.isEmpty()
            || parties.stream()
                .anyMatch(party -> !party.isUser() && party.finalizers.contains(finalizer)));
  }

  private List<String> broken(Rule.When when, World world) {
    List<String> names = new ArrayList<>();
    for (Judge judge : judges) {
      if (judge.rule.when() == when && !judge.holdsIn(world)) {
        names.add(judge.rule.name());
      }
    }
    return names;
  }
}
