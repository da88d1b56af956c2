/** A whole run of seeds, of any type: what marks its lines as its own, and its reports. */
@NullMarked
package dev.powercut.reports.run;

import org.jspecify.annotations.NullMarked;
