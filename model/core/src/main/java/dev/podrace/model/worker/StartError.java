package dev.podrace.model.worker;

/** Why a container waits, after an attempt to start it. */
public enum StartError {
  CRASH_LOOP_BACK_OFF("CrashLoopBackOff"),
  IMAGE_INSPECT("ImageInspectError"),
  IMAGE_NEVER_PULL("ErrImageNeverPull"),
  IMAGE_PULL("ErrImagePull"),
  IMAGE_PULL_BACK_OFF("ImagePullBackOff"),
  INVALID_IMAGE_NAME("InvalidImageName"),
  CREATE_CONTAINER_CONFIG("CreateContainerConfigError"),
  CREATE_CONTAINER("CreateContainerError"),
  RUN_CONTAINER("RunContainerError"),
  POST_START_HOOK("PostStartHookError");

  private final String apiName;

  StartError(String apiName) {
    this.apiName = apiName;
  }

  /** Returns the reason as the API spells it. */
  public String apiName() {
    return apiName;
  }
}
