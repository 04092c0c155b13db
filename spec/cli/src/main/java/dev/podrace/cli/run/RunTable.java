package dev.podrace.cli.run;

import dev.podrace.cli.io.Screen;
import dev.podrace.cli.io.Text;
import dev.podrace.kube.Manifests;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints a row whenever a pod's row changes, and one for the first of each warning. Once the screen
 * is full, it keeps each pod's last row for the end.
 */
final class RunTable implements RunOutput {
  private static final int MOST_LAST_ROWS = 10;

  private final Screen screen;
  private final int keptFree;
  private final Map<String, String> unprinted = new LinkedHashMap<>();
  private boolean isCut;
  private final int nameWidth;
  private final Map<String, String> lastRows = new HashMap<>();

  RunTable(Screen screen, List<Manifests.Entry> pods) {
    this.screen = screen;
    this.keptFree = Math.min(pods.size(), MOST_LAST_ROWS) + 1;
    this.nameWidth =
        pods.stream()
            .map(pod -> pod.manifest().name())
            .mapToInt(name -> name(name.namespace(), name.name()).length())
            .reduce("POD".length(), Math::max);
    print("TIME", "POD", row("PHASE", "READY", "RESTARTS", "CONTAINERS"));
  }

  @Override
  public void pod(String type, Pod pod, Duration age) {
    PodStatus status = pod.getStatus();
    List<ContainerStatus> containers =
        Stream.concat(
                status.getInitContainerStatuses().stream(), status.getContainerStatuses().stream())
            .toList();
    boolean ready =
        status.getConditions().stream()
            .anyMatch(each -> each.getType().equals("Ready") && each.getStatus().equals("True"));
    String note =
        type.equals("DELETED")
            ? "gone"
            : pod.isMarkedForDeletion() ? "deleting" : status.getReason();
    String row =
        row(
            status.getPhase(),
            ready ? "yes" : "no",
            Integer.toString(containers.stream().mapToInt(ContainerStatus::getRestartCount).sum()),
            containers.stream()
                    .map(each -> each.getName() + ": " + words(each.getState()))
                    .collect(Collectors.joining(", "))
                + (note == null ? "" : " (" + note + ")"));
    String name = name(pod.getMetadata().getNamespace(), pod.getMetadata().getName());
    if (!row.equals(lastRows.put(name, row))) {
      print(time(age), name, row);
      if (isCut) {
        unprinted.put(name, line(time(age), name, row));
      }
    }
  }

  @Override
  public void event(Event event, Duration age) {
    if (event.getType().equals("Warning") && event.getCount() == 1) {
      var pod = event.getInvolvedObject();
      print(
          time(age),
          name(pod.getNamespace(), pod.getName()),
          "! " + event.getReason() + ": " + event.getMessage());
    }
  }

  private static String words(ContainerState state) {
    if (state.getTerminated() != null) {
      return "exited " + state.getTerminated().getExitCode();
    }
    return state.getRunning() != null ? "running" : state.getWaiting().getReason();
  }

  private static String name(String namespace, String name) {
    return namespace.equals("default") ? name : namespace + "/" + name;
  }

  private static String time(Duration age) {
    return String.format(Locale.ROOT, "%.1fs", age.toMillis() / 1000.0);
  }

  private static String row(String phase, String ready, String restarts, String containers) {
    return String.format("%-9s  %-5s  %-8s  %s", phase, ready, restarts, containers);
  }

  private void print(String time, String name, String rest) {
    if (!isCut && !screen.fit(to -> to.line(line(time, name, rest)), keptFree)) {
      isCut = true;
      screen.show(
          to ->
              to.line(
                  "... the run goes on, and ends with each pod's last row. --full shows every"
                      + " change."));
    }
  }

  @Override
  public void finish() {
    screen.show(to -> unprinted.values().forEach(to::line));
  }

  private String line(String time, String name, String rest) {
    return String.format("%7s  %s  %s", time, Text.pad(name, nameWidth), rest);
  }
}
