package org.jspecify.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Declared so that the build fetches nothing. Kotlin knows it by its name, so it is not packed. */
@Target(ElementType.TYPE_USE)
public @interface Nullable {}
