package dev.podrace.bench.component;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code bench/run components [--millis=N] [--alone] [COMPONENT...]}. */
public final class Components {
  private static final int MILLIS = 1_000;
  private static final String MILLIS_OPTION = "--millis=";

  private Components() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Map<String, Subject> known = new LinkedHashMap<>();
    for (Subject subject : Subject.values()) {
      known.put(subject.label(), subject);
    }
    int millis = MILLIS;
    boolean alone = false;
    List<Subject> chosen = new ArrayList<>();
    for (String argument : arguments) {
      if (argument.matches(MILLIS_OPTION + "[1-9]\\d{0,5}")) {
        millis = Integer.parseInt(argument.substring(MILLIS_OPTION.length()));
      } else if (argument.equals("--alone")) {
        alone = true;
      } else if (known.containsKey(argument)) {
        chosen.add(known.get(argument));
      } else {
        System.err.printf(
            "bench/run components: '%s' is not --millis=N, --alone or one of %s%n",
            argument, String.join(", ", known.keySet()));
        System.exit(2);
      }
    }

    Tables tables = new Tables(System.out);
    tables.mixedHeading();
    List<Comparison> all = new ArrayList<>();
    for (Subject subject : chosen.isEmpty() ? known.values() : chosen) {
      Comparison both = Comparison.measure(subject, millis, alone);
      tables.mixed(both);
      all.add(both);
    }
    if (alone) {
      tables.alone(all);
    }
    tables.summary(all);
  }
}
