# For `podrace run -f`: the annotations say what the in-memory containers do.
apiVersion: v1
kind: Pod
metadata:
  name: job
  annotations:
    podrace.dev/script: run 2s; exit 7 | run 1s; exit 0
spec:
  restartPolicy: OnFailure
  containers:
    - {name: work, image: "job:1"}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  annotations:
    script.podrace.dev/app: ignore SIGTERM; run 2s; fail readiness
spec:
  activeDeadlineSeconds: 6
  terminationGracePeriodSeconds: 2
  containers:
    - name: app
      image: "web:1"
      readinessProbe: {httpGet: {port: 80}, periodSeconds: 1, failureThreshold: 2}
