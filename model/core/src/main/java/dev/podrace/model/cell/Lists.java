package dev.podrace.model.cell;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Changed copies of short immutable lists. They use no stream, which costs more than the copy. */
public final class Lists {
  private Lists() {}

  /** Returns the list with one more element at its end. */
  public static <T> List<T> plus(List<T> list, T last) {
    return concat(list, List.of(last));
  }

  /** Returns the elements of one list, then those of the other. */
  public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    if (first.isEmpty() || second.isEmpty()) {
      return List.copyOf(first.isEmpty() ? second : first);
    }
    List<T> both = new ArrayList<>(first.size() + second.size());
    both.addAll(first);
    both.addAll(second);
    return List.copyOf(both);
  }

  /** Returns the list without the elements that match. */
  public static <T> List<T> without(List<T> list, Predicate<T> unwanted) {
    List<T> kept = new ArrayList<>();
    for (T each : list) {
      if (!unwanted.test(each)) {
        kept.add(each);
      }
    }
    return List.copyOf(kept.size() == list.size() ? list : kept);
  }

  /** Returns the list with the elements that match replaced. */
  public static <T> List<T> replace(List<T> list, Predicate<T> which, UnaryOperator<T> how) {
    List<T> replaced = new ArrayList<>(list.size());
    for (T each : list) {
      replaced.add(which.test(each) ? how.apply(each) : each);
    }
    return List.copyOf(replaced);
  }

  /** Returns all but the first element, as a view. */
  public static <T> List<T> rest(List<T> list) {
    return list.subList(1, list.size());
  }

  /** Returns the last element that matches. */
  public static <T> Optional<T> last(List<T> list, Predicate<T> wanted) {
    for (int i = list.size() - 1; i >= 0; i--) {
      if (wanted.test(list.get(i))) {
        return Optional.of(list.get(i));
      }
    }
    return Optional.empty();
  }
}
