package dev.podrace.junit.internal.pod;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what may be a secret in a user's pods out of files and messages. Every text of a pod is
 * taken for one, unless it stands in a field that holds a name, a choice or an amount.
 */
public final class Secrets {
  /** What stands in a secret's place. */
  public static final String WITHHELD = "(withheld)";

  private static final Pattern PLAIN_FIELD =
      Pattern.compile(
          "apiVersion|kind|status|uid|resourceVersion|.*Timestamp|name|.*Name|namespace|labels"
              + "|finalizers|ownerReferences|image|.*Policy|conditionType|resources|overhead"
              + "|sizeLimit|medium|ports?|scheme|volumeMounts|valueFrom|envFrom|nodeSelector"
              + "|tolerations|affinity|topologySpreadConstraints|capabilities|stopSignal");

  /** The keys in these are the user's own, so that a key's name says nothing of its value. */
  private static final Set<String> FREE_MAPS =
      Set.of("annotations", "data", "stringData", "options", "volumeAttributes", "userAnnotations");

  /** Withholding less from a message would make nonsense of the rest. */
  private static final Pattern TOO_COMMON = Pattern.compile("(?s).{0,3}|true|false|null");

  private static final Pattern BASE64 =
      Pattern.compile("(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?");

  private static final ObjectMapper JSON = new ObjectMapper().findAndRegisterModules();

  private final Set<String> values =
      new TreeSet<>(Comparator.comparing(String::length).reversed().thenComparing(text -> text));

  private final SecretParts parts;

  /** Finds the secrets of these pods, or other objects. */
  public Secrets(List<? extends HasMetadata> pods) {
    Consumer<String> add =
        value -> {
          String quoted = TextNode.valueOf(value).toString();
          values.addAll(List.of(value, quoted.substring(1, quoted.length() - 1)));
        };
    StringBuilder shown = new StringBuilder();
    pods.forEach(pod -> shown.append(withhold(JSON.valueToTree(pod), false, add)));
    for (HasMetadata object : pods) {
      if (object instanceof Secret secret) {
        secret.getData().values().stream()
            .filter(BASE64.asMatchPredicate())
            .forEach(value -> add.accept(new String(Base64.getDecoder().decode(value), UTF_8)));
      }
    }
    values.removeIf(TOO_COMMON.asMatchPredicate());
    parts = new SecretParts(values, shown.toString());
  }

  /** Returns a copy of the pod without its secrets, but with the annotations of these keys. */
  public static Pod withheldFrom(Pod pod, Collection<String> annotations) {
    Pod bare = JSON.convertValue(withhold(JSON.valueToTree(pod), false, any -> {}), Pod.class);
    annotations.forEach(
        key ->
            bare.getMetadata()
                .getAnnotations()
                .put(key, pod.getMetadata().getAnnotations().get(key)));
    return bare;
  }

  /**
   * Returns a text of the user's code, which may quote a pod, without the secrets or their parts.
   */
  public String withheldFrom(String text) {
    String rest = text;
    for (String value : values) {
      // A short one is a secret only as a whole word.
      rest =
          value.length() >= 8
              ? rest.replace(value, WITHHELD)
              : rest.replaceAll("(?<!\\w)" + Pattern.quote(value) + "(?!\\w)", WITHHELD);
    }
    return parts.withheldFrom(rest);
  }

  /** Returns the exception, or if it quotes a secret a stand-in that has its stack trace. */
  public @Nullable Throwable withheldFrom(@Nullable Throwable thrown) {
    if (thrown == null) {
      return null;
    }
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    String messages = trace.toString().replaceAll("(?m)^\\s+at .*$", "");
    if (withheldFrom(messages).equals(messages)) {
      return thrown;
    }
    Throwable standIn = new RuntimeException(withheldFrom(thrown.toString()));
    standIn.setStackTrace(thrown.getStackTrace());
    return standIn;
  }

  private static JsonNode withhold(JsonNode node, boolean free, Consumer<String> found) {
    if (node instanceof ObjectNode object) {
      object.remove(free ? List.of() : List.of("managedFields"));
      object.properties().stream()
          .filter(field -> free || !PLAIN_FIELD.matcher(field.getKey()).matches())
          .forEach(
              field ->
                  field.setValue(
                      withhold(field.getValue(), FREE_MAPS.contains(field.getKey()), found)));
    } else if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, withhold(array.get(i), false, found));
      }
    } else if (node.isTextual() && !List.of("", WITHHELD).contains(node.asText())) {
      found.accept(node.asText());
      return TextNode.valueOf(WITHHELD);
    }
    return node;
  }
}
