package dev.podrace.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.kube.api.Reply;
import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Finds the definitions of custom kinds, and installs them. */
final class CustomKinds {
  private CustomKinds() {}

  /**
   * Returns what fabric8's generator has put on the class path, or else a definition with no
   * schema.
   */
  static List<Tree> of(Class<? extends HasMetadata> type) {
    String group = HasMetadata.getGroup(type);
    String version = HasMetadata.getVersion(type);
    if (group == null || group.isEmpty() || version == null) {
      throw new IllegalArgumentException(
          type.getName() + " is no custom resource: it needs @Group and @Version");
    }
    String name = HasMetadata.getFullResourceName(type);
    String generated = "META-INF/fabric8/" + name + "-v1.yml";
    try (InputStream in = type.getResourceAsStream("/" + generated)) {
      if (in != null) {
        return parse(generated, new String(in.readAllBytes(), UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Tree names =
        Tree.map(
            "kind",
            HasMetadata.getKind(type),
            "plural",
            HasMetadata.getPlural(type),
            "singular",
            HasMetadata.getSingular(type),
            "shortNames",
            Arrays.asList(CustomResource.getShortNames(type)));
    Tree served =
        Tree.map("name", version, "served", true, "storage", true)
            .withAt("subresources.status", Tree.EMPTY)
            .withAt(
                "schema.openAPIV3Schema",
                Tree.map("type", "object", "x-kubernetes-preserve-unknown-fields", true));
    return List.of(
        Tree.map(
            "apiVersion",
            "apiextensions.k8s.io/v1",
            "kind",
            "CustomResourceDefinition",
            "metadata",
            Tree.map("name", name),
            "spec",
            Tree.map(
                "group",
                group,
                "names",
                names,
                "scope",
                Namespaced.class.isAssignableFrom(type) ? "Namespaced" : "Cluster",
                "versions",
                Tree.list(served))));
  }

  static List<Tree> in(Path file) {
    try {
      return parse(file.toString(), Files.readString(file));
    } catch (IOException e) {
      throw new IllegalArgumentException(
          file + ": cannot be read: " + dev.podrace.kube.text.Decoding.reason(e), e);
    }
  }

  private static List<Tree> parse(String source, String text) {
    try {
      List<Tree> all =
          Trees.parseYaml(source, text).stream()
              .flatMap(each -> each.has("items") ? each.get("items").stream() : Stream.of(each))
              .filter(each -> each.get("kind").is("CustomResourceDefinition"))
              .toList();
      if (all.isEmpty()) {
        throw new IllegalArgumentException(source + ": has no CustomResourceDefinition");
      }
      return all;
    } catch (ApiError e) {
      throw new IllegalArgumentException(
          e.getMessage().startsWith(source) ? e.getMessage() : source + ": " + e.getMessage(), e);
    }
  }

  static void install(RunningCluster host, Object source, List<Tree> definitions) {
    for (Tree definition : definitions) {
      Reply.Whole reply =
          host.send(
              "PATCH",
              "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/"
                  + java.net.URLEncoder.encode(Meta.name(definition), UTF_8),
              definition
                  .without("status")
                  .edit(
                      "metadata", meta -> meta.without("uid", "resourceVersion", "managedFields")));
      if (reply.code() >= 300) {
        throw new IllegalArgumentException(
            source + ": " + Trees.parse(reply.body()).get("message").text());
      }
    }
  }
}
