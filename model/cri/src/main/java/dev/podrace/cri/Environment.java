package dev.podrace.cri;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Container;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A container's variables. {@code $(NAME)} stands for one, and {@code $$} for a dollar sign. */
final class Environment {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\(([^)]*)\\)");

  private final Map<String, String> values = new LinkedHashMap<>();

  /** A value may refer to the variables before it. */
  Environment(Container container) {
    container
        .getEnv()
        .forEach(
            each -> values.put(each.getName(), expand(requireNonNullElse(each.getValue(), ""))));
  }

  Map<String, String> values() {
    return values;
  }

  List<String> expand(List<String> words) {
    return words.stream().map(this::expand).toList();
  }

  private String expand(String text) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1) == null
                        ? "$"
                        : values.getOrDefault(found.group(1), found.group())));
  }
}
