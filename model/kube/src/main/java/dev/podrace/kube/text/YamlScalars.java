package dev.podrace.kube.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigInteger;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Types unquoted values as kubectl does, which is by YAML 1.1: {@code yes} is true, 010 is 8. */
final class YamlScalars {
  private static final Set<String> NULL = Set.of("", "~", "null", "Null", "NULL");
  private static final Set<String> TRUE =
      Set.of("true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON");
  private static final Set<String> FALSE =
      Set.of("false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF");
  private static final Pattern WHOLE =
      Pattern.compile("([-+]?)(?:0x(\\p{XDigit}+)|0o?([0-7]+)|0b([01]+)|(\\d+))");
  private static final int[] RADIX_OF_GROUP = {0, 0, 16, 8, 2, 10};
  private static final Pattern FRACTION =
      Pattern.compile("[-+]?(\\.\\d+|\\d+(\\.\\d*)?)([eE][-+]?\\d+)?");
  private static final int LONGEST_NUMBER = 100;

  private YamlScalars() {}

  static JsonNode resolve(String text) {
    if (NULL.contains(text)) {
      return NullNode.instance;
    }
    if (TRUE.contains(text) || FALSE.contains(text)) {
      return BooleanNode.valueOf(TRUE.contains(text));
    }
    if (text.length() > LONGEST_NUMBER || "+-.0123456789".indexOf(text.charAt(0)) < 0) {
      return TextNode.valueOf(text);
    }
    String digits = text.replace("_", "");
    Matcher whole = WHOLE.matcher(digits);
    if (whole.matches()) {
      int group = 2;
      while (whole.group(group) == null) {
        group++;
      }
      return whole(new BigInteger(whole.group(1) + whole.group(group), RADIX_OF_GROUP[group]));
    }
    if (FRACTION.matcher(digits).matches()) {
      double value = Double.parseDouble(digits);
      boolean isWhole = value == Math.rint(value) && Math.abs(value) < 0x1p63;
      return isWhole ? whole(BigInteger.valueOf((long) value)) : DoubleNode.valueOf(value);
    }
    return TextNode.valueOf(text);
  }

  /** fabric8's IntOrString knows only the narrowest kind of node. */
  private static JsonNode whole(BigInteger value) {
    return value.bitLength() < Integer.SIZE
        ? IntNode.valueOf(value.intValue())
        : BigIntegerNode.valueOf(value);
  }
}
