package dev.podrace.kube.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** What Kubernetes 1.34 answered, by the name of the series or scenario. */
final class Recordings {
  static final Path FOLDER = Path.of("src/test/resources/dev/podrace/kube/cluster");

  /** Names the lab's kubeconfig when the tests are to record. */
  static final String PROPERTY = "podrace.record";

  private Recordings() {}

  static Tree read(String name) throws IOException {
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(FOLDER.resolve(name + ".json.gz")))) {
      return Trees.parse(new String(in.readAllBytes(), UTF_8));
    }
  }

  static void write(String name, Tree all) throws IOException {
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(FOLDER.resolve(name + ".json.gz")))) {
      out.write(all.toString().getBytes(UTF_8));
    }
  }

  /** Returns the tree with each text changed, and without the entries that have these keys. */
  static Tree masked(Tree tree, Pattern dropped, UnaryOperator<String> mask) {
    if (!tree.isMap()) {
      return tree.isText()
          ? Tree.of(mask.apply(tree.text()))
          : tree.mapItems(each -> masked(each, dropped, mask));
    }
    Tree kept = Tree.EMPTY;
    for (String key : tree.keys()) {
      if (tree.has(key) && !dropped.matcher(key).matches()) {
        kept = kept.with(mask.apply(key), masked(tree.get(key), dropped, mask));
      }
    }
    return kept;
  }

  /** Returns each place at which the two differ. */
  static Stream<String> differences(String path, Tree real, Tree ours) {
    if (real.equals(ours)) {
      return Stream.empty();
    }
    if (real.isMap() && ours.isMap()) {
      return real.withAll(ours).keys().stream()
          .flatMap(key -> differences(path + "." + key, real.get(key), ours.get(key)));
    }
    return real.isList() && ours.isList() && real.size() == ours.size()
        ? IntStream.range(0, real.size())
            .boxed()
            .flatMap(i -> differences(path + "[" + i + "]", real.get(i), ours.get(i)))
        : Stream.of(path + ": Kubernetes has " + real + ", and we have " + ours);
  }
}
