/**
 * The static pod installer, which rolls a revision out to the members of a control plane, one node
 * at a time. Start at {@link dev.podrace.model.controlplane.installer.Installer}.
 */
@NullMarked
package dev.podrace.model.controlplane.installer;

import org.jspecify.annotations.NullMarked;
