package dev.podrace.stress.shard;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Disables the tests of other shards. JUnit loads it as a service, so no test can be left out. A
 * test's shard follows from its name alone, since machines run classes in different orders.
 */
public final class Sharding implements ExecutionCondition {
  private static final Pattern INVOCATION = Pattern.compile("(.*?)(?:/\\[[a-z-]+:#(\\d+)])?");

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    String id = context.getUniqueId();
    boolean isContainer =
        context.getTestMethod().isEmpty() || id.matches(".*\\[test-template:[^/]*");
    Shard shard = Shard.chosenIn(context);
    // The lab's tests share its downloads, so the first shard has them all.
    boolean inLab = id.contains("[class:dev.podrace.stress.lab.");
    return (inLab ? shard.owns(0) : isContainer || shard.owns(numberOf(id)))
        ? ConditionEvaluationResult.enabled("in this shard")
        : ConditionEvaluationResult.disabled("in another shard");
  }

  /** One method's invocations cost alike, so they get consecutive numbers. */
  private static long numberOf(String id) {
    Matcher parts = INVOCATION.matcher(id);
    if (!parts.matches()) {
      throw new IllegalArgumentException("not a test's id: " + id);
    }
    return parts.group(1).hashCode()
        + (parts.group(2) == null ? 0 : Long.parseLong(parts.group(2)));
  }
}
