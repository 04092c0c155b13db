package dev.podrace.spec.check;

/** A scenario with no bug to put back: the shipped code under every rule. */
public record Survey(String id, String title, Scenario scenario) {}
