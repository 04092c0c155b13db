/** The volume manager: keeps what is mounted in line with what pods want, through a driver. */
@NullMarked
package dev.podrace.model.volume;

import org.jspecify.annotations.NullMarked;
