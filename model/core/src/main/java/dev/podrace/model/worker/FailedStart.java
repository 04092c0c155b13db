package dev.podrace.model.worker;

/**
 * What has kept one container from starting since it last did.
 *
 * @param pullLevel the failed pulls; it stops growing where the delay does
 * @param pullWaiting whether the next pull is held back
 */
public record FailedStart(StartError error, int pullLevel, boolean pullWaiting) {
  FailedStart afterFailedPull() {
    return new FailedStart(StartError.IMAGE_PULL, BackOff.levelAfter(pullLevel), true);
  }
}
