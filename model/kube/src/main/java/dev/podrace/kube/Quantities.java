package dev.podrace.kube;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.model.pod.Resources;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a container's requests. */
final class Quantities {
  static final String WANTED = "a quantity such as 250m, 1.5 or 64Mi";

  /** The API's grammar, which is stricter than fabric8's. The lengths keep the sums small. */
  private static final Pattern QUANTITY =
      Pattern.compile(
          "[-+]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\\d{1,2})?");

  private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);

  private Quantities() {}

  /** Returns the requests. As in the API, a limit stands in for a missing request. */
  static Resources requests(Field resources) {
    Map<String, BigDecimal> limits = amounts(resources.get("limits"));
    Map<String, BigDecimal> requests = amounts(resources.get("requests"));
    limits.forEach(
        (name, limit) -> {
          if (requests.computeIfAbsent(name, unused -> limit).compareTo(limit) > 0) {
            throw resources.get("requests", name).error("must not be more than the limit");
          }
        });
    return new Resources(
        roundUp(requests.getOrDefault("cpu", BigDecimal.ZERO).movePointRight(3)),
        roundUp(requests.getOrDefault("memory", BigDecimal.ZERO)));
  }

  private static Map<String, BigDecimal> amounts(Field list) {
    Map<String, BigDecimal> amounts = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : list.value().properties()) {
      Field field = list.get(entry.getKey());
      if (field.isSet()) {
        amounts.put(entry.getKey(), amount(field));
      }
    }
    return amounts;
  }

  private static BigDecimal amount(Field field) {
    String text = field.value().asText().strip();
    if (!QUANTITY.matcher(text).matches()) {
      throw field.wrongType(WANTED);
    }
    BigDecimal amount = Quantity.parse(text).getNumericalAmount();
    if (amount.signum() < 0) {
      throw field.error("must not be negative");
    }
    return amount;
  }

  private static long roundUp(BigDecimal amount) {
    return amount.setScale(0, RoundingMode.CEILING).min(LARGEST).longValueExact();
  }
}
