package dev.podrace.junit.internal.code;

import dev.podrace.junit.internal.store.Text;
import java.util.List;
import java.util.Map;

/**
 * What code finds in its caches.
 *
 * @param cached the objects, by kind
 * @param own by event source, the objects that it has written and not yet heard of
 */
public record Sight(Map<String, List<Text>> cached, Map<String, List<Text>> own) {}
