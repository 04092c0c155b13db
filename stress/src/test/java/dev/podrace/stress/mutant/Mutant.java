package dev.podrace.stress.mutant;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * One edit of the model's source.
 *
 * @param file under the model's package, without its extension
 * @param shipped what is replaced, however it is spaced
 * @param harmless why the edit breaks nothing, if it is expected to survive
 */
record Mutant(String name, String file, String shipped, String mutated, Optional<String> harmless) {
  private static final Path MODEL = Path.of("../model/core/src/main/java/dev/podrace/model");
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\S");

  static Mutant of(String name, String file, String shipped, String mutated) {
    return new Mutant(name, file, shipped, mutated, Optional.empty());
  }

  Mutant harmlessSince(String reason) {
    return new Mutant(name, file, shipped, mutated, Optional.of(reason));
  }

  /** Returns the edited source. The shipped text must stand there exactly once. */
  String source() throws IOException {
    String spaced =
        TOKEN
            .matcher(shipped)
            .results()
            .map(token -> Pattern.quote(token.group()))
            .collect(Collectors.joining("\\s*"));
    Matcher found =
        Pattern.compile(spaced).matcher(Files.readString(MODEL.resolve(file + ".java")));
    assertThat(found.results().count()).as("places in %s with: %s", file, shipped).isOne();
    return found.replaceFirst(Matcher.quoteReplacement(mutated));
  }

  void compileInto(Path classes) throws IOException {
    String source = source();
    JavaFileObject unit =
        new SimpleJavaFileObject(
            URI.create("mutant:///" + file + ".java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source;
          }
        };
    StringWriter errors = new StringWriter();
    List<String> options =
        List.of(
            "-proc:none", "-d", classes.toString(), "-cp", System.getProperty("java.class.path"));
    boolean compiled =
        ToolProvider.getSystemJavaCompiler()
            .getTask(errors, null, null, options, null, List.of(unit))
            .call();
    assertThat(compiled).as("%s compiles%n%s", name, errors).isTrue();
  }

  @Override
  public String toString() {
    return name;
  }
}
