package dev.podrace.cli.io;

import dev.podrace.spec.release.Profile;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option {@code --kubelet}. Each command has its own default. */
public final class KubeletOption {
  @Option(
      names = "--kubelet",
      paramLabel = "RELEASE",
      description = "The kubelet: 1.29 to 1.34, or shipped for podrace's own, repaired one.")
  @Nullable String name;

  /** Returns the kubelet that was named, if one was. */
  public Optional<Profile> named() {
    return Optional.ofNullable(name)
        .map(
            given ->
                Profile.named(given)
                    .orElseThrow(
                        () ->
                            new BadInput(
                                "--kubelet must be "
                                    + Profile.releases().stream()
                                        .map(Profile::label)
                                        .collect(Collectors.joining(", "))
                                    + " or shipped, not '"
                                    + given
                                    + "'")));
  }
}
