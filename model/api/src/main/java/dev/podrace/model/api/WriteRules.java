package dev.podrace.model.api;

import static dev.podrace.model.port.PortException.Kind.CONFLICT;
import static dev.podrace.model.port.PortException.Kind.NOT_FOUND;

import dev.podrace.model.port.PortException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** The API server's rules, as decisions about one object. An empty result removes the object. */
record WriteRules<T>(Kind<T> kind) {
  private static final Duration LEAST_GRACE = Duration.ofSeconds(1);

  /** Returns the object that a request is for, if it is there and meets the preconditions. */
  T require(Target target, Optional<T> stored) {
    T object = stored.orElseThrow(() -> refusal(NOT_FOUND, target.name(), "not found"));
    Stamp stamp = kind.metadataOf(object).stamp();
    if (!target.uid().orElse(stamp.uid()).equals(stamp.uid())) {
      throw refusal(CONFLICT, target.name(), "has another UID");
    }
    if (target.version() != 0 && target.version() != stamp.version()) {
      throw refusal(CONFLICT, target.name(), "has changed");
    }
    return object;
  }

  /** A generated name that is taken gives way to the next, so that it never fails a creation. */
  T created(T wanted, long serial, Predicate<Name> taken) {
    Metadata asked = kind.metadataOf(wanted);
    Name name = asked.name();
    if (name.name().isEmpty() && asked.generateName().isEmpty()) {
      throw new IllegalArgumentException("a new " + kind.name() + " needs a name");
    }
    for (long suffix = serial; name.name().isEmpty(); suffix++) {
      Name generated =
          new Name(
              name.namespace(), asked.generateName() + String.format(Locale.ROOT, "%05d", suffix));
      name = taken.test(generated) ? name : generated;
    }
    if (taken.test(name)) {
      throw refusal(CONFLICT, name, "already exists");
    }
    String uid = asked.uid().isEmpty() ? kind.uidFor(name, serial) : asked.uid();
    Stamp stamp = new Stamp(uid, serial, kind.versionAfter(0), 1, Optional.empty());
    return kind.withMetadata(
        withStatusOf(wanted, Optional.empty()),
        new Metadata(
            name, asked.generateName(), asked.labels(), asked.owners(), asked.finalizers(), stamp));
  }

  Optional<T> updated(T old, T wanted) {
    Metadata was = kind.metadataOf(old);
    Metadata asked = kind.metadataOf(wanted);
    if (!asked.name().equals(was.name())) {
      throw new IllegalArgumentException(kind.name() + " " + was.name() + " cannot be renamed");
    }
    if (was.isDeleting() && !was.finalizers().containsAll(asked.finalizers())) {
      throw refusal(CONFLICT, was.name(), "is being deleted, and takes no new finalizer");
    }
    T next =
        withStatusOf(kind.withMetadata(wanted, asked.withStamp(was.stamp())), Optional.of(old));
    boolean newBody = !kind.sameGeneration(old, next);
    return written(old, next, newBody, was.stamp().deletion());
  }

  Optional<T> statusUpdated(T old, T wanted) {
    Metadata was = kind.metadataOf(old);
    if (!(kind instanceof Kind.WithStatus<T> split)) {
      throw refusal(NOT_FOUND, was.name(), "has no status of its own");
    }
    return written(old, split.statusWritten(old, wanted), false, was.stamp().deletion());
  }

  Optional<T> deleted(T old, Deletion how) {
    Metadata was = kind.metadataOf(old);
    Duration granted = kind.graceFor(old, how.grace().isNegative() ? LEAST_GRACE : how.grace());
    Duration grace =
        was.stamp().deletion().filter(set -> set.compareTo(granted) < 0).orElse(granted);
    if (!grace.isZero() && was.stamp().deletion().equals(Optional.of(grace))) {
      return Optional.of(old); // While its grace runs, only a shorter one is heard.
    }
    List<String> finalizers = how.dependents().finalizersFrom(was.finalizers());
    T next = kind.withMetadata(old, was.withFinalizers(finalizers));
    return written(old, next, !was.isDeleting(), Optional.of(grace));
  }

  /** Every change ends here. {@code next} still has the old stamp. */
  private Optional<T> written(T old, T next, boolean newGeneration, Optional<Duration> deletion) {
    Metadata metadata = kind.metadataOf(next);
    if (deletion.equals(Optional.of(Duration.ZERO)) && metadata.finalizers().isEmpty()) {
      return Optional.empty();
    }
    Stamp stamp = metadata.stamp();
    return Optional.of(
        next.equals(old) && deletion.equals(stamp.deletion())
            ? old
            : kind.withMetadata(
                next,
                metadata.withStamp(
                    stamp.next(kind.versionAfter(stamp.version()), newGeneration, deletion))));
  }

  private T withStatusOf(T object, Optional<T> source) {
    return kind instanceof Kind.WithStatus<T> split ? split.withStatusOf(object, source) : object;
  }

  private PortException refusal(PortException.Kind why, Name name, String problem) {
    return new PortException(why, kind.name() + " " + name + " " + problem);
  }
}
