package dev.podrace.model.controlplane;

import dev.podrace.model.Calls;
import dev.podrace.model.api.ApiStore;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Kind;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import java.util.List;

/** Views for the controllers' tests. */
public final class Views {
  private Views() {}

  /** Returns a view of a new store that holds these objects. */
  public static <T> View<T> of(Kind<T> kind, List<T> objects) {
    return new ApiStore().view(kind, Table.of(kind, objects).writable());
  }

  /** Returns the view, with its calls logged under this name. */
  @SuppressWarnings("unchecked") // A class literal cannot name View<T>.
  public static <T> View<T> watched(Calls calls, String name, View<T> real) {
    return calls.watch(name, View.class, real);
  }

  /** Deletes an object that is in no namespace. */
  public static void delete(View<?> view, String name) {
    view.delete(Target.of(Name.of(name)), Deletion.NOW);
  }
}
