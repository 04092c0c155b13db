package dev.podrace.cli.run;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.podrace.cli.io.Console;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.UncheckedIOException;
import java.time.Duration;

/** Prints a line for each change, as {@code kubectl get --watch --output-watch-events} does. */
record RunJson(Console console) implements RunOutput {
  private static final ObjectWriter WRITER =
      new ObjectMapper().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

  private record Change(String type, Object object) {}

  @Override
  public void pod(String type, Pod pod, Duration age) {
    print(new Change(type, pod));
  }

  @Override
  public void event(Event event, Duration age) {
    print(new Change(event.getCount() == 1 ? "ADDED" : "MODIFIED", event));
  }

  private void print(Change change) {
    try {
      console.out().println(WRITER.writeValueAsString(change));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
