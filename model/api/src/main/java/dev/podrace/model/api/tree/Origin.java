package dev.podrace.model.api.tree;

/** Where the time and the versions of stored trees come from. Asking changes neither. */
public interface Origin {
  /** Time stands still and nothing has a version, so history adds no states to a search. */
  Origin NONE =
      new Origin() {
        @Override
        public long now() {
          return 0;
        }

        @Override
        public long versionAfter(long version) {
          return 0;
        }
      };

  /** Returns the seconds since 1970. */
  long now();

  /** Returns what the next write gives an object of this version. */
  long versionAfter(long version);
}
