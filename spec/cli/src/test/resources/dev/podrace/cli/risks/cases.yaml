# Each case is a JSON merge patch of `base`, an object for each key. `risks` are those that it must have, and `says` are
# words of its text. `mend` is a further patch that does what the advice says, after which there must be no risk.
# Those with no `mend` run only at night, but for the first. A pod's containers are written as a mapping from their names.
base:
  web:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 3, selector: {matchLabels: {app: web}}}
  pod:
    containers:
      app:
        image: example/app:1
        ports: [{name: http, containerPort: 8080}]
        readinessProbe: {httpGet: {port: http}, initialDelaySeconds: 5}
        livenessProbe: {httpGet: {port: http}}
        lifecycle: {preStop: {sleep: {seconds: 10}}}
  service:
    apiVersion: v1
    kind: Service
    metadata: {name: front}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
  budget:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: keep}
    spec: {selector: {matchLabels: {app: web}}, maxUnavailable: 1}
cases:
  - {name: a well-written workload}

  # Traffic
  - name: no hook
    pod: {containers: {app: {lifecycle: null}}}
    risks: [traffic-after-stop]
    says: ["lifecycle.preStop: {sleep: {seconds: 5}}", has not yet heard]
    mend: {pod: {containers: {app: {lifecycle: {preStop: {sleep: {seconds: 5}}}}}}}
  - name: a sleep in a shell
    pod: {containers: {app: {lifecycle: {preStop: {sleep: null, exec: {command: [sh, -c, "sleep 5 && nginx -s quit"]}}}}}}
  - name: a hook that does not wait
    pod: {containers: {app: {lifecycle: {preStop: {sleep: null, exec: {command: [nginx, -s, quit]}}}}}}
    risks: [traffic-after-stop]
    says: [its hook ends after 0 s, Begin the preStop hook]
  - name: a hook that stops the program and then sleeps
    pod: {containers: {app: {lifecycle: {preStop: {sleep: null, exec: {command: [sh, -c, "nginx -s quit; sleep 28"]}}}}}}
    risks: [traffic-after-stop]
    says: [its hook tells the program to stop, Begin the preStop hook, "terminationGracePeriodSeconds: 58"]
    mend: {pod: {terminationGracePeriodSeconds: 58, containers: {app: {lifecycle: {preStop: {exec: {command: [sh, -c, "sleep 5; nginx -s quit; sleep 28"]}}}}}}}
  - name: a hook that stops the program and then waits for it
    pod: {containers: {app: {lifecycle: {preStop: {sleep: null, exec: {command: [sh, -c, "pkill app; while pgrep app; do sleep 1; done"]}}}}}}
    risks: [traffic-after-stop]
  - name: a sleep that comes only after an unknown step and the stop
    pod: {containers: {app: {lifecycle: {preStop: {sleep: null, exec: {command: [sh, -c, "/drain; kill 1; sleep 10"]}}}}}}
    says: ["Not judged: traffic-after-stop"]
  - name: a hook of unknown length
    pod: {containers: {app: {lifecycle: {preStop: {sleep: null, httpGet: {port: 8080, path: /drain}}}}}}
    says: ["Not judged: traffic-after-stop"]
  - name: no grace
    pod: {terminationGracePeriodSeconds: 0}
    risks: [traffic-after-stop, hook-outlasts-grace]
    says: ["terminationGracePeriodSeconds: 40"]
    mend: {pod: {terminationGracePeriodSeconds: 40}}
  - name: no readiness probe
    pod: {containers: {app: {readinessProbe: null}}}
    risks: [traffic-before-ready]
    says: ["{tcpSocket: {port: 8080}}", begins to send requests]
    mend: {pod: {containers: {app: {readinessProbe: {tcpSocket: {port: 8080}}}}}}
  - name: a startup probe alone
    pod: {containers: {app: {readinessProbe: null, startupProbe: {tcpSocket: {port: 8080}}}}}
  - name: a readiness gate alone
    pod: {readinessGates: [{conditionType: example.com/balancer}], containers: {app: {readinessProbe: null}}}
    says: ["Not judged: traffic-before-ready"]
  - name: a readiness gate does not hide a missing hook
    pod: {readinessGates: [{conditionType: example.com/balancer}], containers: {app: {lifecycle: null}}}
    risks: [traffic-after-stop]
  - name: unready addresses are published
    service: {spec: {publishNotReadyAddresses: true}}
    risks: [traffic-after-stop, traffic-before-ready]
    says: [Remove publishNotReadyAddresses]
    mend: {service: {spec: {publishNotReadyAddresses: null}}}
  - name: a headless Service for peers
    service: {spec: {clusterIP: None, publishNotReadyAddresses: true}}
    says: [is headless]
  - {name: no Service, service: null, pod: &bare {containers: {app: {readinessProbe: null, lifecycle: null}}}}
  - {name: a selector with one label too many, service: {spec: {selector: {tier: db}}}, pod: *bare, says: [selects no pod]}
  - {name: another selector, service: {spec: {selector: {app: null, tier: db}}}, pod: *bare}
  - name: a misspelt selector
    service: {spec: {selector: {app: wbe}}}
    says: [Service front selects no pod of these files]
    mend: {service: {spec: {selector: {app: web}}}}
  - name: a Service for one pod of a StatefulSet
    service: {spec: {selector: {app: db, statefulset.kubernetes.io/pod-name: db-1}}}
  - {name: no selector, service: {spec: {selector: null}}, pod: *bare}
  - {name: an external name, service: {spec: {type: ExternalName}}, pod: *bare}
  - {name: another namespace, service: {metadata: {namespace: other}}, pod: *bare, says: [in another namespace]}
  - {name: a Service of another group, service: {apiVersion: serving.knative.dev/v1}, pod: *bare}
  - {name: a port that no container has, service: {spec: {ports: [{port: 80, targetPort: web}]}}, pod: *bare, says: [which no container has]}
  - {name: an invalid Service, service: {spec: {selector: [app]}}, pod: *bare, says: ["spec.selector: must be a mapping"]}
  - {name: a port's number in quotes, service: {spec: {ports: [{port: 80, targetPort: "8080"}]}}, says: ["targetPort: must be a whole number"]}
  - name: an undeclared port
    service: {spec: {ports: [{port: 3000}]}}
    pod: *bare
    risks: [traffic-after-stop, traffic-before-ready]
  - name: a container that gets no requests
    pod: {containers: {logs: {image: fluent/fluent-bit}}}
  - name: only the other container has the probe and the hook
    pod: {containers: {metrics: {image: example/metrics, ports: [{containerPort: 9090}]}}}
    service: {spec: {ports: [{port: 80, targetPort: http}, {port: 9090}]}}
    risks: [traffic-after-stop, traffic-before-ready]
    says: [to container metrics]
    mend: {pod: {containers: {metrics: {readinessProbe: {tcpSocket: {port: 9090}}, lifecycle: {preStop: {sleep: {seconds: 5}}}}}}}
  - name: another container probes the port
    pod: {containers: {app: {readinessProbe: null}, watcher: {image: a, readinessProbe: {tcpSocket: {port: 8080}}}}}
  - name: a sidecar takes the requests, and the app holds it
    pod: {initContainers: &front {envoy: {image: envoy, restartPolicy: Always, ports: [{containerPort: 443}], readinessProbe: {tcpSocket: {port: 443}}}}}
    service: {spec: {ports: [{port: 443}]}}
  - name: nothing holds the sidecar
    pod: {initContainers: *front, containers: {app: {lifecycle: null}}}
    service: {spec: {ports: [{port: 443}]}}
    risks: [traffic-after-stop]
    says: [to container envoy, Give container app lifecycle]
    mend: {pod: {containers: {app: {lifecycle: {preStop: {sleep: {seconds: 5}}}}}}}
  - name: a proxy sleeps, and the app behind it does not
    pod: {containers: {app: {lifecycle: null}, front: &nginx {image: nginx, ports: [{containerPort: 443}], readinessProbe: {tcpSocket: {port: 443}}, lifecycle: {preStop: {sleep: {seconds: 5}}}}}}
    service: {spec: {ports: [{port: 443}]}}
    says: [container front may pass requests on to container app]
    mend: {pod: {containers: {app: {lifecycle: {preStop: {sleep: {seconds: 5}}}}}}}
  - name: a web server with its helpers
    pod: {containers: {app: null, front: *nginx, metrics: {image: nginx-prometheus-exporter}, reload: {image: configmap-reload}, logs: {image: a}}}
    service: {spec: {ports: [{port: 443}]}}

  # Starting
  - name: a slow start
    pod: {containers: {app: {readinessProbe: {initialDelaySeconds: 90}}}}
    risks: [killed-while-starting]
    says: [at 20 s the liveness probe fails, "failureThreshold: 20"]
    mend: {pod: {containers: {app: {startupProbe: {httpGet: {port: http}, periodSeconds: 10, failureThreshold: 20}}}}}
  - {name: up at the last try, pod: {containers: {app: {readinessProbe: {initialDelaySeconds: 20}}}}}
  - {name: up just after it, pod: {containers: {app: {readinessProbe: {initialDelaySeconds: 21}}}}, risks: [killed-while-starting]}
  - name: a liveness probe that waits
    pod: {containers: {app: {readinessProbe: {initialDelaySeconds: 90}, livenessProbe: {initialDelaySeconds: 80}}}}
  - name: a patient readiness probe
    pod: {containers: {app: {readinessProbe: {periodSeconds: 5, failureThreshold: 120}}}}
    risks: [killed-while-starting]
    says: [a start of 600 s, "failureThreshold: 122"]
    mend: {pod: {containers: {app: {startupProbe: {httpGet: {port: http}, failureThreshold: 122}}}}}
  - name: a startup probe that is too short
    pod: {containers: {app: {readinessProbe: {initialDelaySeconds: 90}, startupProbe: {httpGet: {port: http}, periodSeconds: 2, failureThreshold: 15}}}}
    risks: [killed-while-starting]
    says: ["Set failureThreshold: 92"]
    mend: {pod: {containers: {app: {startupProbe: {failureThreshold: 92}}}}}

  # Stopping
  - name: a sleep as long as the grace
    pod: {containers: {app: {lifecycle: {preStop: {sleep: {seconds: 30}}}}}}
    risks: [hook-outlasts-grace]
    says: [will kill it in 2 s, "terminationGracePeriodSeconds: 60"]
    mend: {pod: {terminationGracePeriodSeconds: 60}}
  - {name: a sleep just within it, pod: {containers: {app: {lifecycle: {preStop: {sleep: {seconds: 29}}}}}}}
  - name: a sidecar's sleep
    pod: {initContainers: {proxy: {image: a, restartPolicy: Always, lifecycle: {preStop: {exec: {command: [/bin/sleep, 2m]}}}}}}
    risks: [hook-outlasts-grace]
    says: [is cut off after 30 s, "terminationGracePeriodSeconds: 150"]
    mend: {pod: {terminationGracePeriodSeconds: 150}}

  # Jobs
  - {name: a plain Job, job: {}}
  - name: a proxy beside the work
    job: {containers: {db: {image: "example.com/connectors/cloud-sql-proxy:2", args: [--exit-zero-on-sigterm, --quitquitquit]}}}
    risks: [job-never-ends]
    says: [Move container db to initContainers, "main: finishes its work"]
    mend: {job: {containers: {db: null}, initContainers: {db: {image: cloud-sql-proxy, restartPolicy: Always}}}}
  - name: a shipper in a CronJob
    cron: true
    job: {restartPolicy: OnFailure, containers: {out: {image: busybox, args: [sh, -c, "tail -n+1 -F /logs/a"]}, log-shipper: {image: a}}}
    risks: [job-never-ends]
    says: [containers log-shipper and out]
  - name: a proxy among the init containers
    job: {initContainers: {proxy: {image: envoy}}}
    risks: [job-never-ends]
    says: [the work never starts]
    mend: {job: {initContainers: {proxy: {restartPolicy: Always}}}}
  - {name: a mesh's set-up step, job: {initContainers: {istio-init: {image: istio/proxyv2}}}}
  - {name: two workers, job: {containers: {export-logs: {image: postgres, command: [pg_dump]}}}, says: [taken to end by themselves]}
  - name: the work stops its proxy
    job: {containers: {main: {args: ["run; curl -X POST localhost:15020/quitquitquit"]}, istio-proxy: {image: a}}}
    says: [seems to stop istio-proxy]
  - name: the proxy waits for a file
    job: {containers: {proxy: {image: a, args: ["proxy & until [ -f /done ]; do sleep 1; done"]}}}
    says: [seems to end it by itself]
  - name: an agent that is told to run once
    job: {containers: {vault-agent: {image: vault, args: [agent, -exit-after-auth]}}}
    says: [seems to end it by itself]
    mend: {job: {containers: {vault-agent: null}, initContainers: {vault-agent: {image: vault, args: [agent, -exit-after-auth]}}}}
  - name: an agent that is told not to
    job: {containers: {vault-agent: {image: vault, args: [agent, -exit-after-auth=false]}}}
    risks: [job-never-ends]

  # Rollouts and drains
  - name: Recreate
    web: {spec: {strategy: {type: Recreate}}}
    risks: [rollout-drops-all]
    says: [scales the old ReplicaSet to 0, "deletes 3 ready pods, which leaves none"]
    mend: {web: {spec: {strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}}}}
  - {name: all may be unavailable, web: {spec: {strategy: {rollingUpdate: {maxUnavailable: 100%}}}}, risks: [rollout-drops-all]}
  - {name: a percentage rounds down, web: {spec: {strategy: {rollingUpdate: {maxUnavailable: 99%, maxSurge: 0}}}}}
  - {name: one replica that surges, web: {spec: {replicas: 1}}, budget: {spec: {maxUnavailable: null, minAvailable: 1}}}
  - name: one replica that cannot surge
    web: {spec: {replicas: 1, strategy: {rollingUpdate: {maxSurge: 0}}}}
    budget: {spec: {maxUnavailable: 0}}
    risks: [rollout-drops-all]
  - name: one replica and no budget
    web: {spec: {replicas: null}}
    budget: null
    risks: [rollout-drops-all]
    says: ["Set replicas: 2 or more. Add a PodDisruptionBudget"]
    mend: {web: {spec: {replicas: 2}}, budget: &keep {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {selector: {matchLabels: {app: web}}, maxUnavailable: 1}}}
  - {name: a worker that nobody waits for, web: {spec: {replicas: 1}}, budget: null, service: null}
  - {name: no replica, web: {spec: {replicas: 0, strategy: {type: Recreate}}}, budget: null}
  - {name: a placeholder, web: {spec: {replicas: $COUNT}}, says: [spec.replicas is not a valid count]}
  - {name: replicas on one node, budget: null, risks: [rollout-drops-all], says: [evicts 3 ready pods], mend: {budget: *keep}}
  - {name: a budget's number in quotes, budget: {spec: {maxUnavailable: "1"}}, says: [must be a count or a percentage, may be meant to hold up a drain]}
  - {name: a budget of other pods, budget: {spec: {selector: {matchLabels: {app: db}}}}, risks: [rollout-drops-all]}
  - {name: a budget of another namespace, budget: {metadata: {namespace: other}}, risks: [rollout-drops-all]}
  - {name: a budget by expression, budget: {spec: {selector: {matchLabels: null, matchExpressions: [{key: app, operator: In, values: [web]}]}}}}
  - name: a budget's percentage rounds up
    budget: {spec: {maxUnavailable: 70%}}
    risks: [rollout-drops-all]
    says: [only limit of PodDisruptionBudget keep]
    mend: {budget: {spec: {maxUnavailable: 1}}}
  - name: a budget that counts another workload's pods
    budget: {spec: {maxUnavailable: null, minAvailable: 1, selector: {matchLabels: null}}}
    api: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: api}, spec: {replicas: 2, template: {spec: {containers: [{name: a, image: a}]}}}}
    risks: [rollout-drops-all, rollout-drops-all]
    mend: {budget: {spec: {maxUnavailable: 1, minAvailable: null}}}
  - name: replicas that must be apart
    budget: null
    pod: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}}
  - name: replicas that must be spread
    budget: null
    pod: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]}
  - name: replicas that would like to be
    budget: null
    pod: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: web}}}]}
    risks: [rollout-drops-all]
  - name: an autoscaler's minimum counts
    scaler: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: auto}, spec: {scaleTargetRef: {kind: Deployment, name: web}}}
    risks: [rollout-drops-all]
    says: ["minReplicas: 2 or more in HorizontalPodAutoscaler auto"]
    mend: {scaler: {spec: {minReplicas: 2}}, web: {spec: {replicas: null}}}
  - {name: very many replicas, web: {spec: {replicas: 5000, strategy: {rollingUpdate: {maxUnavailable: 4999}}}}}
  - {name: very many that all go, web: {spec: {replicas: 300, strategy: {type: Recreate}}}, risks: [rollout-drops-all], says: [100 pods stand for the 300]}
  - {name: a StatefulSet, web: {kind: StatefulSet}}
  - name: a StatefulSet of one
    web: {kind: StatefulSet, spec: {replicas: 1}}
    budget: {spec: {maxUnavailable: 0}}
    risks: [rollout-drops-all]
    says: ["StatefulSet controller: deletes a ready pod"]
    mend: {web: {spec: {replicas: 2}}}
  - {name: one that is updated by hand, web: {kind: StatefulSet, spec: {replicas: 1, updateStrategy: {type: OnDelete}}}, budget: {spec: {maxUnavailable: 0}}}
  - {name: a DaemonSet, web: {kind: DaemonSet, spec: {replicas: null, updateStrategy: {rollingUpdate: {maxUnavailable: 10}}}}, budget: null}
  - name: a DaemonSet that serves only its own node
    web: {kind: DaemonSet, spec: {replicas: null}}
    service: {spec: {internalTrafficPolicy: Local}}
    says: [Service front keeps requests on their own node]
    mend: {web: {spec: {updateStrategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}}}}
  - name: a DaemonSet that is replaced at once
    web: {kind: DaemonSet, spec: {replicas: null, updateStrategy: {rollingUpdate: {maxUnavailable: 100%}}}}
    risks: [rollout-drops-all]
    mend: {web: {spec: {updateStrategy: {rollingUpdate: {maxUnavailable: 1}}}}}
  - {name: a ReplicationController, web: {apiVersion: v1, kind: ReplicationController, spec: {selector: null}}, budget: null, risks: [rollout-drops-all]}
