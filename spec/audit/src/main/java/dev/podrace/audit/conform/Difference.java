package dev.podrace.audit.conform;

/** A field whose recorded value is not the one that our kubelet could have published. */
public record Difference(String field, String recorded, String possible) {}
