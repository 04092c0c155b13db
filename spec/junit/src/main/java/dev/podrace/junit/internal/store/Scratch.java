package dev.podrace.junit.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.kube.api.Storage;
import dev.podrace.model.api.ApiStore;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.StoreView;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Origin;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.api.tree.TreeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The shipped store over one {@link Store}, for the length of one operation. */
final class Scratch implements Storage, Origin {
  /** Within an operation, versions count up from here. Then each becomes its object's newest. */
  private static final long PROVISIONAL = 80_000_000_000_000L;

  private static final Pattern PROVISIONAL_VERSION = Pattern.compile("80000000000\\d{3}");

  /** One write. Either side may be missing. */
  record Write(String resource, Tree old, Tree now) {}

  final List<Write> writes = new ArrayList<>();

  /** The words that it has asked about, and whether each was in use. */
  final Map<String, Boolean> asked = new LinkedHashMap<>();

  private final Texts texts;
  private final Map<String, Tree> definitions;
  private final Map<String, View<Tree>> views = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private Store store;
  private Predicate<String> inUse = any -> false;
  boolean keepsGivenUids;

  Scratch(Texts texts, Store store, Map<String, Tree> definitions) {
    this.texts = texts;
    this.store = store;
    this.definitions = definitions;
  }

  void open(Store contents, Predicate<String> isInUse) {
    store = contents;
    inUse = isInUse;
    writes.clear();
    asked.clear();
    views.clear();
    taken.clear();
  }

  @Override
  public View<Tree> view(TreeKind kind) {
    return views.computeIfAbsent(
        kind.name(),
        resource -> {
          Map<Table.Key, Object> entries = new TreeMap<>();
          store
              .shelf(resource)
              .objects()
              .forEach(each -> entries.put(new Table.Key(true, each.name()), each.tree()));
          if (resource.equals(Resources.DEFINITIONS)) {
            definitions.forEach(
                (name, each) -> entries.putIfAbsent(new Table.Key(true, Name.of(name)), each));
          }
          StoreView<Tree> view = new ApiStore().view(kind, new Table<>(entries));
          view.observe((old, now) -> writes.add(new Write(resource, Tree.of(old), Tree.of(now))));
          return view;
        });
  }

  @Override
  public List<String> resources() {
    return store.resources();
  }

  @Override
  public Origin origin() {
    return this;
  }

  /**
   * It takes the first of an object's UIDs that nobody remembers, so that their number is finite.
   */
  @Override
  public String newUid(Tree wanted) {
    if (keepsGivenUids && !Meta.uid(wanted).isEmpty()) {
      return Meta.uid(wanted);
    }
    String stem =
        wanted.get("kind").text()
            + " "
            + Meta.key(wanted)
            + wanted.at("metadata.generateName").text();
    for (int serial = 0; ; serial++) {
      String uid = UUID.nameUUIDFromBytes((stem + " " + serial).getBytes(UTF_8)).toString();
      if (!isInUse(uid)
          && !(Meta.name(wanted).isEmpty() && isInUse(Meta.suffix(uid.hashCode(), 5)))
          && taken.add(uid)) {
        return uid;
      }
    }
  }

  private boolean isInUse(String word) {
    return asked.computeIfAbsent(word, inUse::test);
  }

  @Override
  public long version() {
    return Texts.LATEST;
  }

  @Override
  public long now() {
    return Calendar.FRESH;
  }

  @Override
  public long versionAfter(long any) {
    return PROVISIONAL + writes.size();
  }

  /** Gives each version that this operation has made its final number. */
  String numbered(String text) {
    return PROVISIONAL_VERSION
        .matcher(text)
        .replaceAll(
            found -> {
              int index = (int) (Long.parseLong(found.group()) - PROVISIONAL);
              if (index >= writes.size()) {
                return found.group();
              }
              Write write = writes.get(index);
              Name name = Meta.key(write.now().orElse(write.old()));
              return Long.toString(
                  texts.version(texts.ownerOf(write.resource(), name), Texts.NEWEST));
            });
  }
}
