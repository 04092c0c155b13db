package dev.podrace.model.cell;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Changed copies of short immutable lists. */
public final class Lists {
  private Lists() {}

  /** Returns the list with one more element at its end. */
  public static <T> List<T> plus(List<T> list, T last) {
    return concat(list, List.of(last));
  }

  /** Returns the elements of one list, then those of the other. */
  public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }

  /** Returns the list without the elements that match. */
  public static <T> List<T> without(List<T> list, Predicate<T> unwanted) {
    return list.stream().filter(unwanted.negate()).toList();
  }

  /** Returns the list with the elements that match replaced. */
  public static <T> List<T> replace(List<T> list, Predicate<T> which, UnaryOperator<T> how) {
    return list.stream().map(each -> which.test(each) ? how.apply(each) : each).toList();
  }

  /** Returns all but the first element, as a view. */
  public static <T> List<T> rest(List<T> list) {
    return list.subList(1, list.size());
  }

  /** Returns the last element that matches. */
  public static <T> Optional<T> last(List<T> list, Predicate<T> wanted) {
    return list.stream().filter(wanted).reduce((earlier, later) -> later);
  }
}
