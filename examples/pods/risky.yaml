# A shop with all six risks. See them with: bin/podrace check -f examples/pods/risky.yaml --budget 0 --full
# sound.yaml is the same shop with the changes that the command advises.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
        - name: app
          image: example/shop:1
          ports:
            - {name: http, containerPort: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  selector: {app: shop}
  ports:
    - {port: 80, targetPort: http}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: indexer
spec:
  selector:
    matchLabels: {app: indexer}
  template:
    metadata:
      labels: {app: indexer}
    spec:
      containers:
        - name: app
          image: example/indexer:1
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            initialDelaySeconds: 60
          livenessProbe:
            httpGet: {path: /live, port: 8080}
          lifecycle:
            preStop:
              exec: {command: [sh, -c, sleep 45]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: example/migrate:1
        - name: db-proxy
          image: example/db-proxy:1
