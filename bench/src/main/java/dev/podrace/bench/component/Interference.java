package dev.podrace.bench.component;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** Other work takes the core on which two threads would contend, and so spoils every ratio. */
final class Interference {
  private static final OperatingSystemMXBean SYSTEM =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  private Interference() {}

  /** Returns the share of all CPUs that other processes have taken since the last call. */
  static double sinceLastCall() {
    return Math.max(0, SYSTEM.getCpuLoad() - SYSTEM.getProcessCpuLoad());
  }
}
