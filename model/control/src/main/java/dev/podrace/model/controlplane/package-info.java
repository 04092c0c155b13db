/**
 * The controllers around the kubelet, a package each, and the little that they share. None of them
 * knows the kubelet except through the API.
 */
@NullMarked
package dev.podrace.model.controlplane;

import org.jspecify.annotations.NullMarked;
