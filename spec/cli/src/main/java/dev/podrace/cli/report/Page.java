package dev.podrace.cli.report;

import static dev.podrace.cli.report.Html.add;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.podrace.cli.io.Build;
import dev.podrace.cli.io.Text;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.Element;

/** The whole page. It loads nothing, and runs no script and no style but its own. */
final class Page {
  /** Tells a page that may be replaced from a file of the user's. */
  static final String MARK = "<meta name=\"generator\" content=\"podrace\">";

  private final Report report;
  private final Document document = Document.createShell("");
  private final Set<String> anchors =
      new HashSet<>(Set.of("races", "surveys", "pods", "lincheck", "jcstress", "sources"));

  private Page(Report report) {
    this.report = report;
  }

  static String of(Report report) {
    return new Page(report).render();
  }

  private String render() {
    Element body = document.body();
    Overview.addTo(add(body, "header"), report);
    Element main = add(body, "main");
    addSection(
        main,
        "pods",
        "Your pods",
        "Every rule, over every interleaving of podrace's kubelet with this pod on its node.",
        subject -> subject.pod() != null);
    addSection(
        main,
        "races",
        "Races",
        "Each scenario is searched twice. With the bug put back it must break its rule, and"
            + " podrace's code must keep every rule. A safety rule says what must never happen, and"
            + " a liveness rule what must happen in the end. Open a race to step through it.",
        subject -> subject.bug() != null);
    addSection(
        main,
        "surveys",
        "Surveys",
        "Scenarios with no bug put back: podrace's code under every rule.",
        subject -> subject.bug() == null && subject.pod() == null);
    for (Tool tool : Tool.values()) {
      StressView.addTo(main, report, tool);
    }
    addSources(add(body, "footer").id("sources"));
    String script = Build.resource("report/page.js");
    add(body, "script").appendChild(new DataNode(script));
    addHead(Build.resource("report/page.css") + DiagramView.laneStyles(document), script);
    document.prependChild(new DocumentType("html", "", ""));
    document.outputSettings().prettyPrint(false).charset(UTF_8);
    return document.outerHtml() + "\n";
  }

  private void addHead(String style, String script) {
    document.expectFirst("html").attr("lang", "en");
    Element head = document.head();
    add(head, "meta").attr("charset", "utf-8");
    head.append(MARK);
    add(head, "meta")
        .attr("http-equiv", "Content-Security-Policy")
        .attr(
            "content",
            "default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s"
                .formatted(hash(style), hash(script)));
    add(head, "meta")
        .attr("name", "viewport")
        .attr("content", "width=device-width, initial-scale=1");
    add(head, "meta").attr("name", "referrer").attr("content", "no-referrer");
    add(head, "title", "podrace: " + Overview.headline(report));
    add(head, "style").appendChild(new DataNode(style));
  }

  private static String hash(String source) {
    byte[] digest = Hashing.sha256().hashString(source, UTF_8).asBytes();
    return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
  }

  private void addSection(
      Element main, String id, String heading, String lead, Predicate<Subject> belongs) {
    List<Report.Entry> entries =
        report.entries.stream().filter(entry -> belongs.test(entry.subject())).toList();
    if (entries.isEmpty()) {
      return;
    }
    Element section = add(main, "section.subjects").id(id);
    add(section, "h2", heading);
    add(section, "p.lead", lead);
    Element list = add(section, "div.entries");
    EntryView.addColumns(list, report, entries.get(0).subject());
    for (Report.Entry entry : entries) {
      boolean open = report.entries.size() == 1 || entry.standing() == Standing.WRONG;
      EntryView.addTo(list, report, entry).id(anchorFor(entry.subject().name())).attr("open", open);
    }
  }

  /** Two pods may share a name, or have that of a section. */
  private String anchorFor(String name) {
    String stem = name.replaceAll("[^\\w-]", "_");
    String anchor = stem;
    for (int i = 2; !anchors.add(anchor); i++) {
      anchor = stem + "-" + i;
    }
    return anchor;
  }

  private void addSources(Element footer) {
    add(footer, "h2", "Sources");
    Element details = add(footer, "details.fold");
    int files = report.checks.present().size() + report.stress.present().size();
    add(details, "summary", Text.count(files, "result file"));
    Element table =
        Html.table(details, "Result files", "Run", "Shard", "Written", "Platform", "podrace");
    report.checks.present().forEach(each -> addSource(table, "check " + each.options(), each));
    report.stress.present().forEach(each -> addSource(table, "stress tests", each));
  }

  private static void addSource(Element table, String run, ShardResults<?> results) {
    Origin origin = results.origin();
    Element row = Html.row(table, run);
    List.of(
            origin.shard() + "/" + origin.shards(),
            origin.time(),
            origin.platform(),
            origin.podrace())
        .forEach(cell -> add(row, "td", cell));
  }
}
