package dev.podrace.junit.internal.pod;

import dev.podrace.junit.internal.guard.Guard;
import dev.podrace.junit.internal.guard.NoVerdict;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateRunning;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Learns which {@link Detail}s a user's code reads. A search varies only those, and begins again
 * when the code reads another. What nobody reads can change no verdict.
 */
public final class Reading {
  /** Unwinds the user's code before it has a value that would mislead it. */
  private static final class BeginAgain extends Error {
    private static final long serialVersionUID = 1L;
  }

  /** For pods whose details are fixed. */
  public static final Reading OF_ALL = new Reading(Set.of(Detail.values()));

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Stream.of(type.getDeclaredFields())
              .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
              .toList();
        }
      };

  private final Set<Detail> varied;
  private final Set<Detail> read = ConcurrentHashMap.newKeySet();

  private volatile boolean hasEnded;

  private Reading(Set<Detail> varied) {
    this.varied = Set.copyOf(varied);
    read.addAll(varied);
  }

  /**
   * Repeats a search until it has varied all that was read, and ends as that search does.
   *
   * @param rules if they keep notes, such as the pods themselves, any detail may be read later
   */
  public static <T> T untilComplete(List<?> rules, Function<Reading, T> search) {
    BooleanSupplier keptNotes = Guard.effectsOf(rules);
    for (Reading reading = new Reading(Set.of()); ; reading = new Reading(reading.read)) {
      try {
        T result = search.apply(reading);
        if (reading.end(keptNotes)) {
          return result;
        }
      } catch (RuntimeException | AssertionError | BeginAgain e) {
        // What is refused would be so again, but state that the code has kept might not show twice.
        if (reading.end(keptNotes) || e instanceof NoVerdict) {
          throw e;
        }
      }
    }
  }

  private boolean end(BooleanSupplier keptNotes) {
    hasEnded = true;
    if (keptNotes.getAsBoolean()) {
      read.addAll(OF_ALL.varied);
    }
    return isComplete();
  }

  /** Says whether this search varies the detail. */
  public boolean varies(Detail detail) {
    return varied.contains(detail);
  }

  /** Says whether this search varies any time. */
  public boolean variesTimes() {
    return varied.stream().anyMatch(detail -> detail != Detail.VERSION);
  }

  private boolean isComplete() {
    return read.size() == varied.size();
  }

  /** Cuts short a search that will have to begin again. */
  public void requireComplete() {
    if (!isComplete()) {
      throw new BeginAgain();
    }
  }

  /**
   * Returns the pod, in which each part that has a detail that is not varied is replaced by an
   * equal one that tells when it is read.
   */
  public Pod watch(Pod pod) {
    if (varied.size() == Detail.values().length) {
      return pod;
    }
    ObjectMeta metadata = pod.getMetadata();
    if (hides(Detail.VERSION, metadata.getResourceVersion())
        || hides(Detail.CREATION_TIME, metadata.getCreationTimestamp())
        || hides(Detail.DELETION_TIME, metadata.getDeletionTimestamp())) {
      pod.setMetadata(copy(metadata, new Metadata()));
    }
    PodStatus status = pod.getStatus();
    if (!varies(Detail.CONDITION_TIMES)) {
      status.getConditions().replaceAll(each -> copy(each, new Condition()));
    }
    Stream.concat(
            status.getInitContainerStatuses().stream(), status.getContainerStatuses().stream())
        .flatMap(each -> Stream.of(each.getState(), each.getLastState()))
        .forEach(this::watch);
    if (hides(Detail.START_TIME, status.getStartTime())) {
      pod.setStatus(copy(status, new Status()));
    }
    return pod;
  }

  private void watch(ContainerState state) {
    if (state.getRunning() != null && !varies(Detail.CONTAINER_TIMES)) {
      state.setRunning(copy(state.getRunning(), new Running()));
    }
    ContainerStateTerminated exit = state.getTerminated();
    if (exit != null && hides(Detail.CONTAINER_TIMES, exit.getFinishedAt())) {
      state.setTerminated(copy(exit, new Terminated()));
    }
  }

  private boolean hides(Detail detail, @Nullable String value) {
    return value != null && !varies(detail);
  }

  private static <T> T copy(T from, T to) {
    try {
      for (Field field : FIELDS.get(from.getClass())) {
        field.set(to, field.get(from));
      }
      return to;
    } catch (IllegalAccessException e) {
      throw new LinkageError("the field was made accessible", e);
    }
  }

  private @Nullable String note(Detail detail, @Nullable String value) {
    if (value != null && !hasEnded && !varies(detail)) {
      read.add(detail);
      throw new BeginAgain();
    }
    return value;
  }

  @SuppressWarnings("serial") // Jackson writes it, through its getters. So for the others.
  private final class Metadata extends ObjectMeta {
    @Override
    public @Nullable String getResourceVersion() {
      return note(Detail.VERSION, super.getResourceVersion());
    }

    @Override
    public @Nullable String getCreationTimestamp() {
      return note(Detail.CREATION_TIME, super.getCreationTimestamp());
    }

    @Override
    public @Nullable String getDeletionTimestamp() {
      return note(Detail.DELETION_TIME, super.getDeletionTimestamp());
    }
  }

  @SuppressWarnings("serial")
  private final class Status extends PodStatus {
    @Override
    public @Nullable String getStartTime() {
      return note(Detail.START_TIME, super.getStartTime());
    }
  }

  @SuppressWarnings("serial")
  private final class Condition extends PodCondition {
    @Override
    public @Nullable String getLastTransitionTime() {
      return note(Detail.CONDITION_TIMES, super.getLastTransitionTime());
    }
  }

  @SuppressWarnings("serial")
  private final class Running extends ContainerStateRunning {
    @Override
    public @Nullable String getStartedAt() {
      return note(Detail.CONTAINER_TIMES, super.getStartedAt());
    }
  }

  @SuppressWarnings("serial")
  private final class Terminated extends ContainerStateTerminated {
    @Override
    public @Nullable String getStartedAt() {
      return note(Detail.CONTAINER_TIMES, super.getStartedAt());
    }

    @Override
    public @Nullable String getFinishedAt() {
      return note(Detail.CONTAINER_TIMES, super.getFinishedAt());
    }
  }
}
