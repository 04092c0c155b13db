package dev.podrace.cli.check;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.StoredFormat;
import java.io.IOException;
import java.io.InputStream;

/** The saved form of a counterexample. */
final class TraceFormat {
  private static final StoredFormat<Trace> FORMAT =
      new StoredFormat<>(
          Trace.class, "podrace-counterexample", 1, "a saved counterexample", "explain");

  private TraceFormat() {}

  static ObjectNode write(Trace trace) {
    return FORMAT.write(trace);
  }

  static Trace read(String name, InputStream in) throws IOException {
    Trace trace = FORMAT.read(name, in);
    try {
      if (trace.pod() != null) {
        requireNonNull(trace.pod().manifest());
      }
      return trace;
    } catch (RuntimeException e) {
      throw StoredFormat.invalidField(name, e);
    }
  }
}
