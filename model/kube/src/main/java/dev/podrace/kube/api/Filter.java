package dev.podrace.kube.api;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The namespace, the label selector and the field selector of a list or a watch. */
record Filter(String namespace, Tree labels, Tree fields) implements Predicate<Tree> {
  private static final String KEY = "([\\w./-]+)";
  private static final Pattern TERM =
      Pattern.compile(
          "\\s*(?:!\\s*"
              + KEY
              + "|"
              + KEY
              + "(?:\\s*(==|=|!=|<|>)\\s*([\\w.-]*)|\\s+(in|notin)\\s*\\(([\\w.,\\s-]*)\\))?)\\s*(?:,(?!$)|$)");
  private static final Pattern FIELD = Pattern.compile("([^=!]+)(==|=|!=)(.*)");
  private static final Map<String, String> OPERATORS =
      Map.of(
          "=", "In", "==", "In", "in", "In", "!=", "NotIn", "notin", "NotIn", "<", "Lt", ">", "Gt");
  private static final Map<String, String> SELECTABLE =
      Map.of(
          Resources.PODS,
          "spec\\.(nodeName|restartPolicy|schedulerName|serviceAccountName|hostNetwork)|status\\.(phase|podIP|nominatedNodeName)",
          Resources.EVENTS,
          "(involvedObject|regarding)\\.(kind|namespace|name|uid|apiVersion|resourceVersion|fieldPath)|reason|reportingComponent|reportingController|source|type",
          Resources.SECRETS,
          "type",
          Resources.NAMESPACES,
          "status\\.phase",
          Resources.NODES,
          "spec\\.unschedulable",
          Resources.SERVICES,
          "spec\\.(clusterIP|type)",
          Resources.REPLICA_SETS,
          "status\\.replicas",
          Resources.JOBS,
          "status\\.successful");
  private static final Map<String, String> PATHS =
      Map.of("source", "source.component", "status.successful", "status.succeeded");
  private static final Map<String, String> UNSET =
      Map.of("spec.unschedulable", "false", "spec.hostNetwork", "false", "status.succeeded", "0");

  static Filter of(Call call) {
    Tree fields = fields(call.type(), call.request().query("fieldSelector"));
    return new Filter(
        call.namespace(),
        labels(call.request().query("labelSelector")),
        call.name().isEmpty()
            ? fields
            : fields.plus(Tree.map("path", "metadata.name", "equal", true, "value", call.name())));
  }

  private static Tree labels(String text) {
    List<Tree> terms = new ArrayList<>();
    Matcher term = TERM.matcher(text);
    for (int at = 0; at < text.length() && !text.isBlank(); at = term.end()) {
      if (!term.region(at, text.length()).lookingAt()) {
        throw ApiError.badRequest(
            "unable to parse the label selector at \"" + text.substring(at) + "\"");
      }
      String operator = term.group(3) != null ? term.group(3) : term.group(5);
      String values = term.group(3) != null ? term.group(4) : term.group(6);
      terms.add(
          term.group(1) != null
              ? Tree.map("key", term.group(1), "operator", "DoesNotExist")
              : operator == null
                  ? Tree.map("key", term.group(2), "operator", "Exists")
                  : Tree.map(
                      "key",
                      term.group(2),
                      "operator",
                      OPERATORS.getOrDefault(operator, ""),
                      "values",
                      Arrays.stream(values.split(",", -1)).map(String::strip).toList()));
    }
    return Tree.of(terms);
  }

  private static Tree fields(ResourceType type, String text) {
    List<Tree> terms = new ArrayList<>();
    for (String each :
        Arrays.stream(text.split("(?<!\\\\),", -1)).filter(any -> !any.isEmpty()).toList()) {
      Matcher term = FIELD.matcher(each);
      if (!term.matches()) {
        throw ApiError.badRequest("unable to parse the field selector at \"" + each + "\"");
      }
      String path = term.group(1).strip();
      if (!path.matches("metadata\\.name(space)?")
          && !path.matches(SELECTABLE.getOrDefault(type.resource(), "metadata"))
          && !type.served().get("selectableFields").find("jsonPath", "." + path).exists()) {
        throw ApiError.badRequest("field label not supported: " + path);
      }
      terms.add(
          Tree.map(
              "path",
              PATHS.getOrDefault(path, path),
              "equal",
              !term.group(2).equals("!="),
              "value",
              term.group(3).replaceAll("\\\\(.)", "$1")));
    }
    return Tree.of(terms);
  }

  @Override
  public boolean test(Tree object) {
    return object.exists()
        && (namespace.isEmpty() || namespace.equals(Meta.namespace(object)))
        && Selector.meetsAll(labels, Meta.labels(object))
        && fields.stream()
            .allMatch(
                term ->
                    term.get("value")
                            .is(
                                object
                                    .at(term.get("path").text())
                                    .orElse(UNSET.getOrDefault(term.get("path").text(), ""))
                                    .text())
                        == term.get("equal").isTrue());
  }
}
