# A service in a mesh: the network is set up first, and two native sidecars outlive the app.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
spec:
  selector:
    matchLabels: {app: checkout}
  template:
    metadata:
      labels: {app: checkout}
    spec:
      readinessGates:
        - conditionType: example.com/load-balancer-ready
      volumes:
        - name: secrets
          emptyDir: {medium: Memory}
      initContainers:
        - name: redirect
          image: example/redirect:1
        - name: proxy
          image: example/proxy:1
          restartPolicy: Always
          startupProbe:
            httpGet: {path: /ready, port: 15021}
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            httpGet: {path: /ready, port: 15021}
          lifecycle:
            preStop:
              exec: {command: [drain]}
        - name: secrets
          image: example/secrets-agent:1
          restartPolicy: Always
          startupProbe:
            exec: {command: [test, -s, /secrets/token]}
          volumeMounts:
            - {name: secrets, mountPath: /secrets}
      containers:
        - name: app
          image: example/checkout:1
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
          livenessProbe:
            httpGet: {path: /live, port: 8080}
            initialDelaySeconds: 20
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          volumeMounts:
            - {name: secrets, mountPath: /secrets, readOnly: true}
        - name: logs
          image: example/log-shipper:1
