/**
 * Filters pictures and camera frames on the CPU or the GPU, with the same bytes on each. Start at
 * {@link io.github.pixcl.Pipeline}. Every class but the builder may be used by many threads.
 */
@NullMarked
package io.github.pixcl;

import org.jspecify.annotations.NullMarked;
