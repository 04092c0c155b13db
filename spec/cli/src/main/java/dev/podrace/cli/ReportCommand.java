package dev.podrace.cli;

import dev.podrace.cli.report.Report;
import dev.podrace.cli.report.ReportFolder;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Merge the result files of several 'check --report' runs into one page.")
final class ReportCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(paramLabel = "DIR", description = "Holds the result files, and gets index.html.")
  Path folder = Path.of("");

  ReportCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    ReportFolder results = new ReportFolder(folder);
    Report report = results.rebuild();
    report.problems().forEach(problem -> console.paragraph("", problem));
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
