package dev.podrace.model.controlplane.scheduler;

import java.util.List;
import java.util.Map;

/** Matches labels that meet all its requirements. With none, it matches everything. */
public record LabelSelector(List<Requirement> requirements) {
  /** How a requirement compares a label. */
  public enum Operator {
    IN,
    NOT_IN,
    EXISTS,
    DOES_NOT_EXIST
  }

  /** One of the API's {@code matchExpressions}. */
  public record Requirement(String key, Operator operator, List<String> values) {
    /** Refuses what the API server refuses. */
    public Requirement {
      values = List.copyOf(values);
      boolean compares = operator == Operator.IN || operator == Operator.NOT_IN;
      if (compares == values.isEmpty()) {
        throw new IllegalArgumentException(
            operator + " on '" + key + "' " + (compares ? "needs values" : "takes no values"));
      }
    }

    boolean isMetBy(Map<String, String> labels) {
      String value = labels.get(key);
      return switch (operator) {
        case IN -> value != null && values.contains(value);
        case NOT_IN -> value == null || !values.contains(value);
        case EXISTS -> value != null;
        case DOES_NOT_EXIST -> value == null;
      };
    }
  }

  /** Copies the requirements. */
  public LabelSelector {
    requirements = List.copyOf(requirements);
  }

  /** Returns the selector {@code key=value}. */
  public static LabelSelector of(String key, String value) {
    return new LabelSelector(List.of(new Requirement(key, Operator.IN, List.of(value))));
  }

  /** Says whether the labels meet every requirement. */
  public boolean matches(Map<String, String> labels) {
    return requirements.stream().allMatch(each -> each.isMetBy(labels));
  }
}
