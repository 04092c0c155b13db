package dev.podrace.junit.internal.world;

import dev.podrace.junit.internal.code.Subject.Source;
import dev.podrace.junit.internal.store.Server.Outcome;
import dev.podrace.junit.internal.store.Shelf;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.junit.internal.world.Mind.Own;
import dev.podrace.model.api.Name;
import dev.podrace.model.cell.Lists;
import java.util.List;
import java.util.Objects;

/** The SDK's cache of a controller's own writes, in the state before one of them. */
record OwnWrites(World world, Party party) {
  /** Returns the memory once the sources of these ids have cached the reply. */
  Mind cached(Mind before, Outcome outcome, List<String> sources) {
    Name name = outcome.reply().body().name();
    Mind mind = before;
    for (Source source : Lists.concat(party.subject.sources(), mind.registered())) {
      Shelf after = outcome.store().shelf(source.resource());
      Text written = after.get(name);
      if (written != null && sources.contains(source.id())) {
        mind =
            isAsGoodAsHeard(mind, source.resource())
                ? mind.with(source.resource(), Mind.Cache.of(after))
                : with(mind, source, written);
      }
    }
    return mind;
  }

  private Mind with(Mind mind, Source source, Text written) {
    String key = Own.key(source, written.name());
    Own earlier = mind.own().get(key);
    Text known =
        earlier != null
            ? earlier.object()
            : mind.cache(source.resource()).shelf().get(written.name());
    boolean coversOthers =
        (earlier != null && earlier.coversOthers())
            || !Objects.equals(known, world.store().shelf(source.resource()).get(written.name()));
    return written.equals(known)
        ? mind
        : mind.withOwn(mind.own().with(key, new Own(source, written, coversOthers)));
  }

  /** The echo of a write wakes nothing, so it may come at once unless the code could tell. */
  private boolean isAsGoodAsHeard(Mind mind, String resource) {
    return party.seesOwnWrites(resource, mind) && !mind.isBehind(resource, world.store());
  }
}
