apiVersion: v1
kind: Pod
metadata:
  name: job
spec:
  restartPolicy: Never
  initContainers:
    - name: proxy
      image: example/proxy:1
      restartPolicy: Always
      readinessProbe:
        tcpSocket: {port: 8080}
  containers:
    - name: main
      image: example/job:1
