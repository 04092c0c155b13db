# The shop of risky.yaml, with the changes that remove its risks.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: 2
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
          readinessProbe:
            tcpSocket: {port: 8080}
          lifecycle:
            preStop: {sleep: {seconds: 5}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: shop}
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
      terminationGracePeriodSeconds: 75
      containers:
        - name: app
          image: example/indexer:1
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            initialDelaySeconds: 60
          startupProbe:
            httpGet: {path: /live, port: 8080}
            periodSeconds: 10
            failureThreshold: 14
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
      initContainers:
        - name: db-proxy
          image: example/db-proxy:1
          restartPolicy: Always
