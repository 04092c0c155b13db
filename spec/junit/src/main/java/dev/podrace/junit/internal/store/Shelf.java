package dev.podrace.junit.internal.store;

import dev.podrace.model.api.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects of one kind, by name. Equal shelves are one instance. */
public final class Shelf {
  private final Map<List<Text>, Shelf> all;
  private final List<Text> objects;

  private Shelf(Map<List<Text>, Shelf> all, List<Text> objects) {
    this.all = all;
    this.objects = objects;
  }

  /** Returns the empty shelf, from which all others of a search are made. */
  static Shelf first() {
    return new Shelf(new HashMap<>(), List.of()).holding(List.of());
  }

  public List<Text> objects() {
    return objects;
  }

  public @Nullable Text get(Name name) {
    for (Text object : objects) {
      if (object.name().equals(name)) {
        return object;
      }
    }
    return null;
  }

  /** Returns it with this object under the name, or with none. */
  public Shelf with(Name name, @Nullable Text object) {
    return holding(
        Stream.concat(
                objects.stream().filter(each -> !each.name().equals(name)),
                Stream.ofNullable(object))
            .sorted(Comparator.comparing(Text::name))
            .toList());
  }

  /** Changes each object, but not its name. */
  public Shelf map(UnaryOperator<Text> change) {
    List<Text> changed = new ArrayList<>(objects);
    changed.replaceAll(change);
    return changed.equals(objects) ? this : holding(changed);
  }

  Shelf holding(List<Text> others) {
    return all.computeIfAbsent(others, any -> new Shelf(all, others));
  }
}
