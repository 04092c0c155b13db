package dev.podrace.cli.report;

import dev.podrace.cli.io.Json;

/** A tool of the module {@code stress}. */
enum Tool {
  LINCHECK(
      "Lincheck",
      "The searches take each operation of a component as one step. Lincheck tests that it is one."),
  JCSTRESS("jcstress", "jcstress tests on real processors that no update is seen half made.");

  final String title;
  final String purpose;

  Tool(String title, String purpose) {
    this.title = title;
    this.purpose = purpose;
  }

  static Tool named(String name) {
    return Json.constant(Tool.class, name)
        .orElseThrow(() -> new IllegalArgumentException("no tool is named " + name));
  }
}
