# A CI build: init containers prepare a workspace, and each step is a container beside a daemon.
apiVersion: v1
kind: Pod
metadata:
  name: build
  finalizers: [example.com/keep-logs]
spec:
  restartPolicy: Never
  activeDeadlineSeconds: 3600
  volumes:
    - name: workspace
      emptyDir: {}
  initContainers:
    - name: tools
      image: example/ci-tools:1
    - name: credentials
      image: example/ci-tools:1
    - name: restore-cache
      image: example/cache:1
    - name: builder
      image: example/build-daemon:1
      restartPolicy: Always
      startupProbe:
        tcpSocket: {port: 2375}
  containers:
    - name: clone
      image: example/git:1
      volumeMounts: &workspace
        - {name: workspace, mountPath: /workspace}
    - name: compile
      image: example/jdk:17
      volumeMounts: *workspace
    - name: test
      image: example/jdk:17
      volumeMounts: *workspace
    - name: package
      image: example/image-builder:1
      volumeMounts: *workspace
    - name: scan
      image: example/scanner:1
    - name: publish
      image: example/publisher:1
