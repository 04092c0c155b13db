package dev.podrace.cli.audit;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.audit.conform.Conformity;
import dev.podrace.spec.release.Profile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The releases that explain every pod of a watch so far. A pod with no verdict rules none out. */
final class Explaining {
  private @Nullable List<Profile> common;

  void add(Conformity conformity) {
    if (conformity.verdict() == Conformity.Verdict.REFUSED || !conformity.releases().isEmpty()) {
      common =
          conformity.releases().stream()
              .filter(each -> common == null || common.contains(each))
              .toList();
    }
  }

  List<Profile> all() {
    return requireNonNullElse(common, List.of());
  }

  /** Returns a sentence about them, unless no pod says anything of its release. */
  Optional<String> sentence() {
    return Optional.ofNullable(common)
        .map(
            releases ->
                releases.isEmpty()
                    ? "No one kubelet that was tried explains every pod."
                    : "Explained by kubelet " + words(releases) + ".");
  }

  static String words(List<Profile> releases) {
    return releases.stream().map(Profile::label).collect(Collectors.joining(", "));
  }
}
