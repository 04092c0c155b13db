package dev.podrace.spec.race;

import dev.podrace.spec.world.Scenario;

/** A scenario with no bug to put back: the shipped code under every rule. */
public record Survey(String id, String title, Scenario scenario) {}
