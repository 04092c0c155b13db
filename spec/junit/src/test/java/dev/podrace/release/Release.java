package dev.podrace.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The release that users' programs were written for, out of this clone's history. */
final class Release {
  static final String COMMIT =
      Objects.requireNonNull(
          System.getProperty("podrace.baseline"), "podrace.baseline is set in pom.xml");

  /** What a user of the test kit or the library has on the class path. */
  private static final String LIBRARY =
      "/(model/(core|kube)|spec/(explorer|lifecycle|junit))/src/main/java/dev/.*\\.java";

  private Release() {}

  /** Compiles the release into a jar, or skips the caller if its commit cannot be had. */
  static Path jar(Path scratch) throws IOException, InterruptedException {
    Path archive = scratch.resolve("release.zip");
    boolean found = archive(archive);
    String lack =
        "the release %s is not in this copy's history: it needs git, and `git fetch --unshallow` in a shallow clone"
            .formatted(COMMIT);
    assertThat(found || System.getenv("PODRACE_REQUIRE_BASELINE") == null).as(lack).isTrue();
    if (!found) {
      System.out.println("Skipping the comparison of APIs, since " + lack);
    }
    assumeTrue(found, lack);

    Path classes = scratch.resolve("classes");
    List<String> javac =
        new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "--release", "17"));
    javac.addAll(List.of("-d", classes.toString(), "-cp", System.getProperty("java.class.path")));
    try (FileSystem zip = FileSystems.newFileSystem(archive);
        Stream<Path> files = Files.walk(zip.getPath("/"))) {
      for (Path file : files.filter(each -> each.toString().matches(LIBRARY)).toList()) {
        Path copy = scratch.resolve(file.toString().substring(1));
        Files.createDirectories(copy.getParent());
        javac.add(Files.copy(file, copy).toString());
      }
    }
    run("javac", javac);
    return pack(classes, scratch.resolve("release.jar"));
  }

  static Path pack(Path classes, Path jar) {
    run("jar", List.of("-c0f", jar.toString(), "-C", classes.toString(), "dev"));
    return jar;
  }

  private static boolean archive(Path zip) throws InterruptedException {
    try {
      return new ProcessBuilder(
                  "git", "-C", "../..", "archive", "-o", zip.toString(), COMMIT, "model", "spec")
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start()
              .waitFor()
          == 0;
    } catch (IOException e) {
      return false; // There is no git.
    }
  }

  private static void run(String tool, List<String> arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    int status =
        ToolProvider.findFirst(tool)
            .orElseThrow()
            .run(writer, writer, arguments.toArray(String[]::new));
    assertThat(status).as("%s: %s", tool, output).isZero();
  }
}
