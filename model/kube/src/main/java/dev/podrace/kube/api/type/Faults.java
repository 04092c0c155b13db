package dev.podrace.kube.api.type;

import dev.podrace.model.api.tree.Tree;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Gathers what is wrong with the fields of one object. */
public final class Faults {
  private final Set<Tree> causes = new LinkedHashSet<>();

  public void required(String field, String detail) {
    add("Required", field, "Required value", detail);
  }

  public void forbidden(String field, String detail) {
    add("Forbidden", field, "Forbidden", detail);
  }

  public void invalid(String field, Tree value, String detail) {
    add("Invalid", field, "Invalid value: " + value.orElse(""), detail);
  }

  public void duplicate(String field, Tree value) {
    add("Duplicate", field, "Duplicate value: " + value, "");
  }

  /** Notes a value that is none of these. */
  public void oneOf(String field, Tree value, String... allowed) {
    if (Arrays.stream(allowed).noneMatch(value::is)) {
      add(
          "NotSupported",
          field,
          "Unsupported value: " + value.orElse(""),
          Arrays.stream(allowed)
              .map(each -> Tree.of(each).toString())
              .collect(Collectors.joining(", ", "supported values: ", "")));
    }
  }

  /** Notes each of these paths at which an update changes the object. */
  public void immutable(Tree old, Tree next, String... paths) {
    for (String path : paths) {
      if (!old.at(path).equals(next.at(path))) {
        invalid(path, next.at(path), "field is immutable");
      }
    }
  }

  /** Notes each of these paths that holds a negative number. */
  public void nonNegative(Tree object, String... paths) {
    for (String path : paths) {
      if (object.at(path).number() < 0) {
        invalid(path, object.at(path), "must be greater than or equal to 0");
      }
    }
  }

  /** Notes a cause whose reason is {@code FieldValue} and this sort. */
  public void add(String sort, String field, String summary, String detail) {
    causes.add(
        Tree.map(
            "reason",
            "FieldValue" + sort,
            "field",
            field,
            "message",
            summary + (detail.isEmpty() ? "" : ": " + detail)));
  }

  /**
   * Says whether a value is missing, or is of the wrong type or size, so that no rule can judge it.
   */
  public boolean blocksRules() {
    return causes.stream()
        .anyMatch(
            each ->
                each.get("reason")
                    .text()
                    .matches(".*(Required|TypeInvalid|TooLong|TooMany|NotSupported)"));
  }

  /** Refuses the object if anything is wrong with it. */
  public void refuse(ResourceType type, String name) {
    if (!causes.isEmpty()) {
      String all =
          causes.stream()
              .map(each -> each.get("field").text() + ": " + each.get("message").text())
              .collect(Collectors.joining(", "));
      throw new ApiError(
          422,
          "Invalid",
          type.kind()
              + (type.group().isEmpty() ? "" : "." + type.group())
              + " \""
              + name
              + "\" is invalid: "
              + (causes.size() == 1 ? all : "[" + all + "]"),
          type.details(name).with("kind", type.kind()).with("causes", causes));
    }
  }
}
