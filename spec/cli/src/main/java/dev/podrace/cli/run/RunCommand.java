package dev.podrace.cli.run;

import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.KubeletOption;
import dev.podrace.cli.io.Screen;
import dev.podrace.kube.Manifests;
import dev.podrace.kube.node.ScriptedRuntime;
import dev.podrace.model.pod.PodName;
import dev.podrace.spec.release.Profile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description =
        "Run pods on the embedded node, in memory, and print the watch. It ends when all have"
            + " finished; Ctrl-C deletes them first.",
    sortOptions = false)
public final class RunCommand implements Callable<Integer> {
  private static final Pattern TIME = Pattern.compile("\\d{1,6}[smh]");

  private final Console console;

  @Option(
      names = {"-f", "--filename"},
      required = true,
      paramLabel = "MANIFEST",
      description = "A file of pods or workloads; - is standard input. May be repeated.")
  private List<Path> files = List.of();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "table|json",
      description = "A row for each change, or a watch of pods and events that audit reads.")
  private @Nullable String output;

  @Option(names = "--full", description = Screen.FULL_HELP)
  boolean full;

  @Option(names = "--json", description = "The same as -o json.")
  private boolean json;

  @Option(
      names = "--for",
      paramLabel = "TIME",
      description =
          "Delete the pods that are left after this long on the node's clock, such as 30s or 5m.")
  private @Nullable String limit;

  @Option(
      names = "--speed-up",
      paramLabel = "N",
      description = "Make the node's clock run N times faster.")
  private int speedUp = 1;

  @Mixin private KubeletOption kubelet = new KubeletOption();

  public RunCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (output != null && !List.of("table", "json").contains(output)) {
      throw new BadInput("-o: unknown format '" + output + "'; use table or json");
    }
    if (speedUp < 1) {
      throw new BadInput("--speed-up must be at least 1");
    }
    Optional<Duration> time = Optional.ofNullable(limit).map(RunCommand::duration);
    Profile profile = kubelet.named().orElse(Profile.SHIPPED);
    Screen screen = new Screen(console, full || output != null);
    List<Manifests.Entry> pods = read(screen);
    RunOutput printer =
        json || "json".equals(output) ? new RunJson(console) : new RunTable(screen, pods);
    new EmbeddedRun(pods, speedUp, profile, printer, () -> console.out().checkError()).run(time);
    return Exit.OK.code;
  }

  private List<Manifests.Entry> read(Screen screen) {
    List<String> notes = new ArrayList<>();
    Map<PodName, Manifests.Entry> pods = new LinkedHashMap<>();
    for (Path file : files) {
      Manifests read =
          file.toString().equals("-")
              ? Manifests.read("standard input", console.in())
              : Manifests.read(file);
      notes.addAll(read.notes());
      for (Manifests.Entry pod : read.pods()) {
        Optional<String> wrong = new ScriptedRuntime().unsupported(pod.pod());
        if (wrong.isPresent()) {
          throw new BadInput(pod.location() + ": " + wrong.get());
        }
        Manifests.Entry namesake = pods.putIfAbsent(pod.manifest().name(), pod);
        if (namesake != null) {
          throw new BadInput(
              pod.location()
                  + ": "
                  + pod.manifest().name()
                  + " is also the name of the pod at "
                  + namesake.location());
        }
        pod.unmodelled()
            .forEach(path -> notes.add(pod.location() + ": " + path + ": has no effect here"));
      }
    }
    screen.note(notes);
    return List.copyOf(pods.values());
  }

  private static Duration duration(String text) {
    if (!TIME.matcher(text).matches()) {
      throw new BadInput("--for: '" + text + "' must be like 30s, 5m or 1h");
    }
    return Duration.parse("PT" + text);
  }
}
