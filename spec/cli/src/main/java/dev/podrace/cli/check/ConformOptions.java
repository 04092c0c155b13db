package dev.podrace.cli.check;

import dev.podrace.audit.conform.Conformance;
import dev.podrace.cli.io.BadInput;
import dev.podrace.spec.release.Profile;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code audit --conform}. */
public final class ConformOptions {
  @Option(
      names = "--conform",
      description = "Also search for a run of our kubelet that publishes each pod's statuses.")
  boolean conform;

  @Option(
      names = "--kubelet",
      paramLabel = "PROFILE",
      description = "With --conform: 1.34, the default, or shipped for the repaired code.")
  @Nullable String kubelet;

  @Option(
      names = "--max-states",
      paramLabel = "N",
      description =
          "With --conform: give a pod up as incomplete beyond N states (default: 2,000,000).")
  @Nullable Long maxStates;

  /** Returns the search that was asked for, if one was. */
  public Optional<Conformance> conformance() {
    if (!conform) {
      if (kubelet != null || maxStates != null) {
        throw new BadInput("--kubelet and --max-states need --conform");
      }
      return Optional.empty();
    }
    SearchOptions.requireLimits(null, maxStates);
    return Optional.of(
        new Conformance(
            profile(kubelet), Objects.requireNonNullElse(maxStates, Conformance.MAX_STATES)));
  }

  static Profile profile(@Nullable String label) {
    return label == null
        ? Profile.KUBELET_1_34
        : Stream.of(Profile.values())
            .filter(each -> each.label().equals(label))
            .findAny()
            .orElseThrow(
                () -> new BadInput("--kubelet must be 1.34 or shipped, not '" + label + "'"));
  }
}
