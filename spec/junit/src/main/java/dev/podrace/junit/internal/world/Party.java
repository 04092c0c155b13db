package dev.podrace.junit.internal.world;

import dev.podrace.junit.internal.code.Script;
import dev.podrace.junit.internal.code.Subject;
import dev.podrace.junit.internal.code.Subject.Source;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A controller or an action of the user's in a search, and what it has shown of itself. */
public final class Party {
  public final String name;
  public final Script script;
  public final Subject subject;

  /** The kinds that it has been seen to cache. */
  public final Set<String> kinds = new TreeSet<>();

  /** The finalizers that it has been seen to add or remove. */
  public final Set<String> finalizers = new HashSet<>();

  public boolean hasAsked;

  /** Whether a pass has come to its end, other than one that only adds a finalizer. */
  public boolean hasEnded;

  public boolean hasWaitedForCache;
  public boolean hasMapperThatCalls;

  /** What it has thrown first. A failure of its own code says more than one of its framework's. */
  public @Nullable Throwable firstFailure;

  boolean hasCodeFailed;

  private final boolean listsCaches;

  public Party(String name, Script script) {
    this.name = name;
    this.script = script;
    this.subject = script.subject;
    this.listsCaches =
        subject
            .guard()
            .mayCall("(?!java\\.|io\\.fabric8\\.kubernetes\\.).*\\.(list|keys|byIndex.*)");
    subject.sources().stream().map(Source::resource).forEach(kinds::add);
    finalizers.addAll(subject.finalizers());
  }

  /**
   * Says whether its code cannot tell an own write that the SDK has cached from one that the
   * informer has heard of. Only a list, or a second informer of the kind, shows the difference.
   */
  boolean seesOwnWrites(String resource, Mind mind) {
    return !listsCaches
        && subject.sources().stream().filter(each -> each.resource().equals(resource)).count() == 1
        && mind.registered().stream().noneMatch(each -> each.resource().equals(resource));
  }

  public boolean isUser() {
    return subject.role() == Subject.Role.ONCE;
  }
}
