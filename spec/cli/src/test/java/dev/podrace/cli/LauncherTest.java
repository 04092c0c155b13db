package dev.podrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs bin/podrace in a copy of the layout, with stand-ins for mvn and java. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  @TempDir Path folder;
  private Path root;
  private Path source;

  @BeforeEach
  void layOut() throws IOException {
    root = folder.resolve("a clone");
    source = write(root.resolve("model/core/src/main/java/A.java"), "");
    write(root.resolve("pom.xml"), "");
    write(root.resolve(".mvn/jvm.config"), "");
    write(root.resolve("spec/cli/pom.xml"), "");
    Files.createSymbolicLink(
        folder.resolve("link"),
        folder.relativize(
            write(root.resolve("bin/podrace"), Files.readString(Path.of("../../bin/podrace")))));
    write(
        folder.resolve("jdk/bin/mvn"),
        "#!/bin/sh\necho maven ran\ntouch spec/cli/target/podrace.jar\n");
    installJava("17.0.1");
  }

  private void installJava(String version) throws IOException {
    write(
        folder.resolve("jdk/bin/java"),
        "#!/bin/sh\n[ \"$1\" != -version ] || exec echo 'openjdk version \""
            + version
            + "\"'\nprintf '<%s>' \"$@\"\nexit 3\n");
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    return file;
  }

  private Process start() throws IOException {
    ProcessBuilder builder = new ProcessBuilder("./link", "a b", "*").directory(folder.toFile());
    builder.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
    builder.environment().put("PATH", folder.resolve("jdk/bin") + ":" + System.getenv("PATH"));
    builder.environment().put("PODRACE_JAVA_OPTS", "-Da=1 -Db=2");
    return builder.start();
  }

  private static Ran finish(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Ran(process.waitFor(), out, err);
  }

  @Test
  void buildsOnceAndHandsOverToJava() throws Exception {
    Process one = start();
    Process other = start();
    Ran ran = finish(one);
    assertThat(ran.err() + finish(other).err()).containsOnlyOnce("maven ran");
    assertThat(ran.status()).isEqualTo(3);
    assertThat(ran.out())
        .startsWith("<-XX:+UseParallelGC>")
        .contains("<-Da=1><-Db=2><-jar>")
        .endsWith("a clone/spec/cli/target/podrace.jar><a b><*>");
    assertThat(finish(start()).err()).isEmpty();
  }

  @Test
  void buildsAgainAfterAChangeOrADeletion() throws Exception {
    assertThat(finish(start()).err()).contains("maven ran");
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));
    assertThat(finish(start()).err()).contains("maven ran");
    Files.delete(source);
    assertThat(finish(start()).err()).contains("maven ran");
    write(root.resolve("spec/cli/src/test/java/B.java"), "");
    assertThat(finish(start()).err()).isEmpty();
  }

  @Test
  void refusesAnOldJavaAndAFailedBuild() throws Exception {
    write(folder.resolve("jdk/bin/mvn"), "#!/bin/sh\nexit 1\n");
    Ran failed = finish(start());
    assertThat(failed.status()).isEqualTo(2);
    assertThat(failed.err()).contains("the build failed");
    installJava("1.8.0_292");
    assertThat(finish(start()).err()).contains("older than Java 17");
  }
}
