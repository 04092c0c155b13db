package dev.podrace.bench.explorer;

import dev.podrace.explorer.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A benchmark's command line. What is wrong with it ends the program with status 2. */
final class Arguments {
  private final String usage;
  private final List<String> left;

  Arguments(String usage, String[] arguments) {
    this.usage = usage;
    this.left = new ArrayList<>(List.of(arguments));
  }

  /** Takes an option and its number. */
  int option(String name, int usual, int least, int most) {
    int at = left.indexOf(name);
    if (at < 0) {
      return usual;
    }
    left.remove(at);
    return parse(name, at < left.size() ? left.remove(at) : "", least, most);
  }

  /** Takes the first word that the options have left, as a number. */
  int number(String name, int usual, int least, int most) {
    return left.isEmpty() ? usual : parse(name, left.remove(0), least, most);
  }

  /** Takes an option that has no value, and says whether it was given. */
  boolean flag(String name) {
    return left.remove(name);
  }

  int threads(int usual) {
    return option("--threads", usual, 1, 1024);
  }

  Engine engine() {
    int at = left.indexOf("--engine");
    if (at < 0) {
      return Engine.AUTOMATIC;
    }
    left.remove(at);
    String word = at < left.size() ? left.remove(at) : "";
    if (!word.matches("automatic|plain|sets")) {
      refuse("--engine must be automatic, plain or sets, but is '" + word + "'");
    }
    return Engine.valueOf(word.toUpperCase(Locale.ROOT));
  }

  void requireNoMore() {
    if (!left.isEmpty()) {
      refuse("'" + left.get(0) + "' was not expected");
    }
  }

  private int parse(String name, String word, int least, int most) {
    long value = word.matches("[0-9]{1,10}") ? Long.parseLong(word) : -1;
    if (value < least || value > most) {
      refuse(name + " must be from " + least + " to " + most + ", but is '" + word + "'");
    }
    return (int) value;
  }

  private void refuse(String problem) {
    System.err.println("bench/run: " + problem + "\nusage: bench/run " + usage);
    System.exit(2);
  }
}
