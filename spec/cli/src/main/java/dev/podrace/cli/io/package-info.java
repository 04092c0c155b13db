/** What every command reads and writes with: JSON, stored files, safe text and errors. */
@NullMarked
package dev.podrace.cli.io;

import org.jspecify.annotations.NullMarked;
