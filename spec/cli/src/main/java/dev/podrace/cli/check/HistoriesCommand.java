package dev.podrace.cli.check;

import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Text;
import dev.podrace.kube.Manifests;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.HistoryScenario;
import dev.podrace.spec.history.StatusGraph;
import dev.podrace.spec.release.Profile;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "histories",
    sortOptions = false,
    description = "Print every status that a pod can show, and which can follow which.")
public final class HistoriesCommand implements Callable<Integer> {
  private static final List<String> FORMATS = List.of("text", "json", "mermaid");

  private final Library library;
  private final Console console;

  @Option(
      names = {"-f", "--filename"},
      paramLabel = "MANIFEST",
      required = true,
      description = "A YAML or JSON file with one pod or workload; - is standard input.")
  Path file = Path.of("-");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "text|json|mermaid",
      description = "The format (default: text).")
  String output = "text";

  @Option(names = "--json", description = "The same as -o json.")
  boolean json;

  @Option(
      names = "--budget",
      paramLabel = "N",
      description = "Allow N disturbances in a run (default: 2).")
  int budget = HistoryScenario.USUAL_BUDGET;

  @Option(
      names = "--kubelet",
      paramLabel = "PROFILE",
      description = "1.34, the default, or shipped for the repaired code.")
  @Nullable String kubelet;

  @Option(
      names = "--max-states",
      paramLabel = "N",
      description = "Stop as incomplete beyond N states (default: 5,000,000).")
  long maxStates = Histories.MAX_STATES;

  public HistoriesCommand(Library library, Console console) {
    this.library = library;
    this.console = console;
  }

  @Override
  public Integer call() {
    if (!FORMATS.contains(output)) {
      throw new BadInput("--output must be text, json or mermaid, not '" + output + "'");
    }
    SearchOptions.requireLimits(budget, maxStates);
    Profile profile = ConformOptions.profile(kubelet);
    Manifests.Entry pod = onlyPod();
    Histories histories =
        new Histories(
            new HistoryScenario(pod.manifest(), budget, HistoryScenario.ALL, profile), maxStates);
    HistoriesOutput printer =
        new HistoriesOutput(console, pod, histories, StatusGraph.of(histories));
    switch (json ? "json" : output) {
      case "json" -> printer.json();
      case "mermaid" -> printer.mermaid();
      default -> printer.text();
    }
    if (!histories.isComplete()) {
      console.complain(
          "incomplete: the search passed "
              + Text.number(maxStates)
              + " states, so some statuses are missing");
    }
    return (histories.isComplete() ? Exit.OK : Exit.INCOMPLETE).code;
  }

  private Manifests.Entry onlyPod() {
    Manifests read = CheckCommand.read(file, console);
    if (read.pods().size() > 1) {
      throw new BadInput(
          read.pods().get(1).location() + ": is a second pod, and histories takes one");
    }
    read.notes().forEach(console::complain);
    return library.requireSmallEnough(read.pods().get(0));
  }
}
