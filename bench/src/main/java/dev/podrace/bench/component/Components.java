package dev.podrace.bench.component;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code bench/run components [--long] [COMPONENT...]}. */
public final class Components {
  private static final int SHORT_MILLIS = 90;
  private static final int LONG_MILLIS = 1_000;

  private Components() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Map<String, Subject> known = new LinkedHashMap<>();
    for (Subject subject : Subject.values()) {
      known.put(subject.label(), subject);
    }
    int millis = SHORT_MILLIS;
    List<Subject> chosen = new ArrayList<>();
    for (String argument : arguments) {
      if (argument.equals("--long")) {
        millis = LONG_MILLIS;
      } else if (known.containsKey(argument)) {
        chosen.add(known.get(argument));
      } else {
        System.err.printf(
            "bench/run components: '%s' is neither --long nor one of %s%n",
            argument, String.join(", ", known.keySet()));
        System.exit(2);
      }
    }

    Tables tables = new Tables(System.out);
    tables.mixedHeading();
    List<Comparison> all = new ArrayList<>();
    for (Subject subject : chosen.isEmpty() ? known.values() : chosen) {
      Comparison both = Comparison.measure(subject, millis);
      tables.mixed(both);
      all.add(both);
    }
    tables.alone(all);
    tables.summary(all);
  }
}
