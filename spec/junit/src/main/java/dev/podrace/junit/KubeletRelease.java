package dev.podrace.junit;

import dev.podrace.spec.release.Profile;

/** Which kubelet a test runs against. Every kit takes one, and has the same default. */
public enum KubeletRelease {
  /** podrace's own kubelet, which has none of the catalogue's bugs. */
  SHIPPED(Profile.SHIPPED),

  /** Kubelet 1.29, with the bugs and oddities that recordings of it show. */
  V1_29(Profile.KUBELET_1_29),

  /** Kubelet 1.30, with the bugs and oddities that recordings of it show. */
  V1_30(Profile.KUBELET_1_30),

  /** Kubelet 1.31, with the bugs and oddities that recordings of it show. */
  V1_31(Profile.KUBELET_1_31),

  /** Kubelet 1.32, with the bugs and oddities that recordings of it show. */
  V1_32(Profile.KUBELET_1_32),

  /** Kubelet 1.33, with the bugs and oddities that recordings of it show. */
  V1_33(Profile.KUBELET_1_33),

  /** Kubelet 1.34, with the bugs and oddities that recordings of it show. It is the default. */
  V1_34(Profile.KUBELET_1_34);

  static final KubeletRelease DEFAULT = V1_34;

  final Profile profile;

  KubeletRelease(Profile profile) {
    this.profile = profile;
  }
}
