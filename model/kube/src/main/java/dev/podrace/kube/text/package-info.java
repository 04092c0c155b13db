/**
 * The one front end for users' JSON and YAML, under both manifests and watches: bytes to text, text
 * to trees, and fields that know their place. No class here is an API.
 */
@NullMarked
package dev.podrace.kube.text;

import org.jspecify.annotations.NullMarked;
