# Check it with: bin/podrace check -f examples/pods/web.yaml
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  initContainers:
    - name: migrate
      image: example/migrate:1
  containers:
    - name: app
      image: example/app:1
      readinessProbe:
        httpGet: {path: /ready, port: 8080}
      livenessProbe:
        httpGet: {path: /live, port: 8080}
    - name: metrics
      image: example/metrics:1
      readinessProbe:
        tcpSocket: {port: 9090}
      livenessProbe:
        tcpSocket: {port: 9090}
