package dev.podrace.bench.component;

import dev.podrace.model.component.Component;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * A filled component, and what to do to the pod of a given number. The arguments are made ahead, so
 * that all time and allocation are the component's.
 *
 * @param undo a write that takes {@code write} back, so that writes go on changing something
 */
record Workload(
    Component<?> component, IntFunction<Object> read, IntConsumer write, IntConsumer undo) {}
