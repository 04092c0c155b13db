/** What a pass is, and the driver that runs passes on real threads. It has no lifecycle logic. */
@NullMarked
package dev.podrace.model.driver;

import org.jspecify.annotations.NullMarked;
