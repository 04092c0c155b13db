package dev.podrace.cli.report;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Screen;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Merge the result files of several 'check --report' runs into one page.")
public final class ReportCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(paramLabel = "DIR", description = "Holds the result files, and gets index.html.")
  Path folder = Path.of("");

  @Option(names = "--full", description = Screen.FULL_HELP)
  boolean full;

  public ReportCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    ReportFolder results = new ReportFolder(folder);
    Report report = results.rebuild();
    new Screen(console, full)
        .show(to -> report.problems().forEach(problem -> to.paragraph("", problem)));
    console.line("The report is " + results.page());
    Exit exit =
        switch (report.standing()) {
          case RIGHT -> Exit.OK;
          case NOT_RUN, INCOMPLETE -> Exit.INCOMPLETE;
          case WRONG -> Exit.VIOLATION;
        };
    return exit.code;
  }
}
