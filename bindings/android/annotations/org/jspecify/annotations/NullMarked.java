package org.jspecify.annotations;

/** Declared so that the build fetches nothing. Kotlin knows it by its name, so it is not packed. */
public @interface NullMarked {}
