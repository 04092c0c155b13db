package dev.podrace.model.api.tree;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and spells the API's quantities and percentages. */
public final class Amounts {
  private static final Pattern QUANTITY =
      Pattern.compile(
          "([-+]?(?:\\d{1,40}(?:\\.\\d{0,40})?|\\.\\d{1,40}))(?:([KMGTPE])i|([numkMGTPE])|[eE]([-+]?\\d{1,2}))?");
  private static final String BINARY = " KMGTPE";
  private static final String DECIMAL = "num kMGTPE";
  private static final BigDecimal KIBI = BigDecimal.valueOf(1024);

  private Amounts() {}

  /** Returns a quantity's value, if it is one. */
  public static Optional<BigDecimal> parse(String text) {
    Matcher parts = QUANTITY.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    BigDecimal number = new BigDecimal(parts.group(1));
    if (parts.group(2) != null) {
      return Optional.of(number.multiply(KIBI.pow(BINARY.indexOf(parts.group(2)))));
    }
    int power =
        parts.group(3) != null
            ? 3 * DECIMAL.indexOf(parts.group(3)) - 9
            : parts.group(4) != null ? Integer.parseInt(parts.group(4)) : 0;
    return Optional.of(number.scaleByPowerOfTen(power));
  }

  /** Returns a quantity's value, or zero. */
  public static BigDecimal of(Tree quantity) {
    return quantity.isSet() ? parse(quantity.text()).orElse(BigDecimal.ZERO) : BigDecimal.ZERO;
  }

  /**
   * Returns a quantity as the server stores it: a whole number with the largest suffix of its sort.
   */
  public static Optional<String> canonical(String text) {
    return parse(text)
        .map(
            exact -> {
              BigDecimal value = exact.setScale(9, RoundingMode.UP).stripTrailingZeros();
              if (value.signum() == 0) {
                return "0";
              }
              if (text.endsWith("i") && value.scale() <= 0 && value.abs().compareTo(KIBI) >= 0) {
                int power =
                    Math.min(value.toBigInteger().getLowestSetBit() / 10, BINARY.length() - 1);
                return value.toBigInteger().shiftRight(10 * power)
                    + (power == 0 ? "" : BINARY.charAt(power) + "i");
              }
              int power = Math.min(Math.floorDiv(-value.scale(), 3), 6);
              String suffix =
                  text.matches(".*[eE][-+]?\\d+")
                      ? "e" + 3 * power
                      : "" + DECIMAL.charAt(power + 3);
              return value.scaleByPowerOfTen(-3 * power).toBigInteger()
                  + (power == 0 ? "" : suffix);
            });
  }

  /** Returns a count that is given as a number, or as a percentage of the total. */
  public static long scaled(Tree countOrPercent, long total, boolean roundsUp) {
    String text = countOrPercent.text();
    if (!text.matches("\\d{1,9}%")) {
      return countOrPercent.number();
    }
    return (Long.parseLong(text.substring(0, text.length() - 1)) * total + (roundsUp ? 99 : 0))
        / 100;
  }
}
