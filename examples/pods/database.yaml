# A database with its connection pool, its backups and two exporters of metrics.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: orders-db
spec:
  serviceName: orders-db
  selector:
    matchLabels: {app: orders-db}
  template:
    metadata:
      labels: {app: orders-db}
    spec:
      terminationGracePeriodSeconds: 120
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: orders-db}
      initContainers:
        - name: permissions
          image: example/shell:1
        - name: restore
          image: example/backup:1
      containers:
        - name: database
          image: example/database:16
          startupProbe:
            exec: {command: [is-ready]}
            failureThreshold: 60
          readinessProbe:
            exec: {command: [is-ready]}
          livenessProbe:
            tcpSocket: {port: 5432}
            failureThreshold: 6
          lifecycle:
            postStart:
              exec: {command: [join-cluster]}
            preStop:
              exec: {command: [hand-over]}
          volumeMounts:
            - {name: data, mountPath: /data}
        - name: pool
          image: example/pool:1
          readinessProbe:
            tcpSocket: {port: 6432}
          livenessProbe:
            tcpSocket: {port: 6432}
        - name: backup
          image: example/backup:1
          livenessProbe:
            httpGet: {path: /live, port: 8081}
        - name: database-metrics
          image: example/database-exporter:1
          readinessProbe:
            httpGet: {path: /metrics, port: 9187}
        - name: pool-metrics
          image: example/pool-exporter:1
          readinessProbe:
            httpGet: {path: /metrics, port: 9127}
