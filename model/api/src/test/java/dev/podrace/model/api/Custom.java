package dev.podrace.model.api;

import dev.podrace.model.collection.PersistentMap;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A user's own object, whose body is a tree. This file is all that it takes to add its kind. */
record Custom(Metadata metadata, Map<String, Object> body) {
  static final Kind<Custom> KIND =
      new Kind.WithStatus<>() {
        @Override
        public String name() {
          return "website";
        }

        @Override
        public Metadata metadataOf(Custom object) {
          return object.metadata();
        }

        @Override
        public Custom withMetadata(Custom object, Metadata metadata) {
          return new Custom(metadata, object.body());
        }

        @Override
        public Custom withStatusOf(Custom object, Optional<Custom> source) {
          return object.with("status", source.map(other -> other.body().get("status")).orElse(""));
        }

        @Override
        public Duration graceFor(Custom object, Duration asked) {
          return asked;
        }
      };

  static Custom of(String name) {
    return new Custom(Metadata.of(Name.of(name)), Map.of());
  }

  Custom with(String field, Object value) {
    return new Custom(metadata, PersistentMap.copyOf(body).with(field, value));
  }

  Custom held(String... finalizers) {
    return new Custom(metadata.withFinalizers(List.of(finalizers)), body);
  }

  Stamp stamp() {
    return metadata.stamp();
  }
}
