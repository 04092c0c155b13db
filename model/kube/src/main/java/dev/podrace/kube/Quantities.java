package dev.podrace.kube;

import dev.podrace.kube.text.Field;
import dev.podrace.model.pod.Resources;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a container's requests. */
final class Quantities {
  private static final String WANTED = "a quantity such as 250m, 1.5 or 64Mi";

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
            throw resources.get("requests").get(name).error("must not be more than the limit");
          }
        });
    return new Resources(
        roundUp(requests.getOrDefault("cpu", BigDecimal.ZERO).movePointRight(3)),
        roundUp(requests.getOrDefault("memory", BigDecimal.ZERO)));
  }

  private static Map<String, BigDecimal> amounts(Field list) {
    Map<String, BigDecimal> amounts = new LinkedHashMap<>();
    list.fields().stream()
        .filter(Field::isSet)
        .forEach(each -> amounts.put(each.name(), amount(each)));
    return amounts;
  }

  static BigDecimal amount(Field field) {
    String text = field.value().asText("0").strip();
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
