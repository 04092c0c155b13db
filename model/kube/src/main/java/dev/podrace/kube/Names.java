package dev.podrace.kube;

import dev.podrace.kube.text.Field;
import dev.podrace.kube.text.TextException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The API's rules for names. */
final class Names {
  private static final Pattern LABEL = Pattern.compile("[a-z0-9]([-a-z0-9]*[a-z0-9])?");
  private static final int LONGEST_LABEL = 63;
  private static final int LONGEST_SUBDOMAIN = 253;

  private Names() {}

  /** Returns an object's name or, failing that, its generateName less the final dash. */
  static String ofObject(Field metadata) {
    Field prefix = metadata.get("generateName");
    boolean generated = metadata.get("name").text().isEmpty() && !prefix.text().isEmpty();
    Field field = generated ? prefix : metadata.get("name");
    String name = field.requiredText();
    if (name.length() <= LONGEST_SUBDOMAIN) {
      name = generated ? name.replaceFirst("-+$", "") : name;
      if (Arrays.stream(name.split("\\.", -1)).allMatch(LABEL.asMatchPredicate())) {
        return name;
      }
    }
    throw invalid(field, LONGEST_SUBDOMAIN, "'-' and '.'");
  }

  /** A bad namespace is only noted: it changes no verdict, and is often a placeholder. */
  static String namespace(Field field, List<String> notes) {
    if (field.text().isEmpty()) {
      return "default";
    }
    if (!isLabel(field.text())) {
      notes.add(field.message(Field.quote(field.text()) + " is not a valid namespace"));
    }
    return field.text();
  }

  private static boolean isLabel(String name) {
    return name.length() <= LONGEST_LABEL && LABEL.matcher(name).matches();
  }

  /** Returns the name of a container or a volume, and adds it to those that are taken. */
  static String claim(Field field, Map<String, Field> taken) {
    String name = field.requiredText();
    if (!isLabel(name)) {
      throw invalid(field, LONGEST_LABEL, "and '-'");
    }
    Field first = taken.putIfAbsent(name, field);
    if (first != null) {
      throw field.error("duplicate name " + Field.quote(name) + ", also at " + first.path());
    }
    return name;
  }

  private static TextException invalid(Field field, int longest, String others) {
    return field.error(
        Field.quote(field.text())
            + " is not a valid name: use up to "
            + longest
            + " lower-case letters, digits, "
            + others
            + ", with a letter or digit at each end");
  }
}
