package dev.podrace.cli.audit;

import dev.podrace.audit.read.Unread;
import dev.podrace.audit.rule.Audit;
import dev.podrace.cli.io.Console;
import java.util.ArrayList;
import java.util.List;

/** What an audit could not judge. Each is told as it comes, and kept for the summary. */
final class Gaps {
  private static final int MOST_TOLD = 20;
  private static final int MOST_LISTED = 1000;

  private final Console console;
  private final List<Unread> listed = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private long count;
  private long objects;
  private boolean damaged;
  private boolean hasToldOfGarbage;

  Gaps(Console console) {
    this.console = console;
  }

  void add(Unread part) {
    objects += part.kind() == Unread.Kind.OBJECT ? 1 : 0;
    damaged |= part.kind() == Unread.Kind.DAMAGED_GZIP;
    if (++count <= MOST_LISTED) {
      listed.add(part);
    }
    boolean isGzip = part.kind() == Unread.Kind.DAMAGED_GZIP || part.kind() == Unread.Kind.CUT_GZIP;
    if (count > MOST_TOLD && isGzip && !hasToldOfGarbage) {
      // The damage shows only after all that it has caused.
      hasToldOfGarbage = true;
      console.complain(
          "warning: " + part + "; such data can unpack to garbage, which counts among the parts");
    }
    if (count <= MOST_TOLD) {
      console.complain("warning: " + part);
    } else if (count == MOST_TOLD + 1) {
      console.complain("warning: further such parts are only counted; --json lists more of them");
    }
  }

  void note(String note) {
    notes.add(note);
    console.complain(note);
  }

  /** A lost object is like an update that the watch skipped, but most of a file is not. */
  boolean leaveNoVerdict(Audit audit) {
    return damaged || objects > audit.updates() + audit.events();
  }

  long count() {
    return count;
  }

  List<Unread> listed() {
    return listed;
  }

  List<String> notes() {
    return notes;
  }
}
