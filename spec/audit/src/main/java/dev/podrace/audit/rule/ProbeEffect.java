package dev.podrace.audit.rule;

/**
 * Something that a failed probe would explain. It is a finding if no Unhealthy event does.
 *
 * @param probe "Readiness", "Liveness" or "Startup", as an event's message begins
 * @param explainedBy the time in which an Unhealthy event explains it
 * @param needsEvents the time that the events must reach beyond, on both sides, for their silence
 *     to mean anything
 */
record ProbeEffect(
    String podUid,
    String namespace,
    String container,
    String probe,
    Span explainedBy,
    Span needsEvents,
    Finding finding) {}
