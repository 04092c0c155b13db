# What the seeded series of requests draw on. A change is laid over an object, or is sent as a patch.
definitions:
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: sites.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Site, plural: sites}
      versions:
        - name: v1
          served: true
          storage: true
          subresources: {status: {}, scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}}
          schema:
            openAPIV3Schema:
              type: object
              properties:
                status: {type: object, properties: {replicas: {type: integer}, phase: {type: string}}}
                spec:
                  type: object
                  required: [image]
                  properties:
                    image: {type: string, pattern: '^[a-z]+$'}
                    replicas: {type: integer, minimum: 0, default: 1}
                    mode: {type: string, enum: [fast, safe]}
                    extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
                    hosts: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                    args: {type: array, items: {type: string}}
                    routes:
                      type: array
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys: [path]
                      items: {type: object, required: [path], properties: {path: {type: string}, weight: {type: integer, default: 10}}}
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: gates.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Gate, plural: gates}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  x-kubernetes-validations:
                    - {rule: '!has(self.low) || self.low * 2 <= self.?high.orValue(10) - 1', fieldPath: .low}
                    - {rule: "has(self.fixed) || !has(oldSelf.fixed)", reason: FieldValueForbidden}
                    - {rule: "self.high > 0 || !has(self.high)", fieldPath: .high}
                  properties:
                    low: {type: integer}
                    high: {type: integer, x-kubernetes-validations: [{rule: 'self >= oldSelf && self % 2 == 0'}]}
                    fixed: {type: string, maxLength: 9, x-kubernetes-validations: [{rule: self == oldSelf}]}
                    host: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: "self.matches('^[a-z.]+$') ? self.split('.').size() > 1 : self.lowerAscii() in ['any', 'none']"}]}
                    tags: {type: object, maxProperties: 5, additionalProperties: {type: string, maxLength: 9}, x-kubernetes-validations: [{rule: "self.all(k, k.startsWith('a') || self[k] != '')"}]}
                    ports:
                      type: array
                      maxItems: 5
                      items: {type: object, properties: {port: {type: integer}, is-main: {type: boolean}}}
                      x-kubernetes-validations: [{rule: 'self.exists_one(p, p.is__dash__main) && self.map(p, p.port).sum() < 1000'}]
queries: ['', '?limit=1', '?labelSelector=tier', '?labelSelector=tier+in+(web,db),!gone', '?labelSelector=tier!%3Dweb', '?labelSelector=a+b', '?fieldSelector=metadata.name%3Db', '?fieldSelector=spec.colour%3Dred']
operations:
  - [{op: add, path: /metadata/labels, value: {tier: cache}}]
  - [{op: remove, path: /metadata/finalizers}]
  - [{op: replace, path: /metadata/annotations, value: {note: replaced}}]
  - [{op: test, path: /metadata/name, value: a}, {op: add, path: /metadata/finalizers, value: []}]
changes:
  - {}
  - metadata: {labels: {tier: web}}
  - metadata: {labels: {tier: db, team: x}}
  - metadata: {labels: {tier: 'not valid'}}
  - metadata: {annotations: {note: one}}
  - metadata: {annotations: {note: null}}
  - metadata: {finalizers: [example.com/hold]}
  - metadata: {finalizers: null}
  - metadata: {ownerReferences: [{apiVersion: v1, kind: Node, name: one, uid: u}]}
  - colour: red
kinds:
  - path: /api/v1/namespaces/NAMESPACE/configmaps
    object: {apiVersion: v1, kind: ConfigMap, data: {a: '1'}}
    changes: [{data: {a: '2'}}, {data: {b: '1'}}, {data: {a: null, c: ''}}, {data: {'a b': x}}, {data: {a: 1}}, {immutable: false}]
  - path: /api/v1/namespaces/NAMESPACE/secrets
    object: {apiVersion: v1, kind: Secret, data: {a: MQ==}}
    changes: [{stringData: {b: two}}, {data: {a: Mg==}}, {type: example.com/other}, {immutable: true}]
  - path: /api/v1/namespaces/NAMESPACE/services
    object: {apiVersion: v1, kind: Service, spec: {selector: {app: web}, ports: [{name: http, port: 80}]}}
    status: {loadBalancer: {}}
    changes:
      - spec: {ports: [{name: tls, port: 443, targetPort: tls}]}
      - spec: {ports: [{name: http, port: 80, targetPort: 8080}, {name: dns, port: 53, protocol: UDP}]}
      - spec: {type: NodePort}
      - spec: {selector: {tier: db}}
      - spec: {sessionAffinity: ClientIP}
  - path: /api/v1/namespaces/NAMESPACE/pods
    object: {apiVersion: v1, kind: Pod, spec: {containers: [{name: app, image: 'app:1'}]}}
    status: {message: noted, conditions: [{type: example.com/gate, status: 'True'}]}
    changes:
      - spec: {containers: [{name: app, image: 'app:2'}]}
      - spec: {containers: [{name: app, image: 'app:1', resources: {limits: {cpu: 0.5, memory: 1024Mi}}}]}
      - spec: {activeDeadlineSeconds: 30}
      - spec: {nodeName: somewhere}
      - spec: {restartPolicy: Never}
  - path: /apis/apps/v1/namespaces/NAMESPACE/deployments
    object:
      apiVersion: apps/v1
      kind: Deployment
      spec: &workload
        selector: {matchLabels: {app: web}}
        template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
    status: {replicas: 2, conditions: [{type: Available, status: 'False'}]}
    changes:
      - spec: {replicas: 3}
      - spec: {replicas: -1}
      - spec: {paused: true, minReadySeconds: 0}
      - spec: {strategy: {type: Recreate}}
      - spec: {strategy: {rollingUpdate: {maxSurge: 2}}}
      - spec: {selector: {matchLabels: {tier: db}}}
      - spec: {template: {spec: {containers: [{name: proxy, image: 'proxy:1', ports: [{containerPort: 80}]}]}}}
      - spec: {template: {spec: {containers: [{name: app, image: app, env: [{name: A, value: '1'}, {name: B, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}]}}}
      - spec: {template: {spec: {containers: [{name: app, image: app, args: [x], readinessProbe: {httpGet: {port: 80}}}], volumes: [{name: v, configMap: {name: c}}]}}}
      - spec: {template: {spec: {containers: [{name: app, image: app, volumeMounts: [{name: none, mountPath: /x}]}]}}}
  - path: /apis/apps/v1/namespaces/NAMESPACE/statefulsets
    object: {apiVersion: apps/v1, kind: StatefulSet, spec: *workload}
    status: {replicas: 1}
    changes:
      - spec: {replicas: 2}
      - spec: {serviceName: web}
      - spec: {updateStrategy: {rollingUpdate: {partition: 1}}}
      - spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}
  - path: /apis/batch/v1/namespaces/NAMESPACE/jobs
    object: {apiVersion: batch/v1, kind: Job, spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}}}
    status: {active: 1}
    changes: [{spec: {parallelism: 2}}, {spec: {completions: 3}}, {spec: {suspend: true}}, {spec: {backoffLimit: 1}}, {spec: {template: {spec: {restartPolicy: OnFailure}}}}]
  - path: /apis/example.com/v1/namespaces/NAMESPACE/sites
    object: {apiVersion: example.com/v1, kind: Site, spec: {image: shop}}
    status: {replicas: 1, phase: Up}
    changes:
      - spec: {replicas: 2}
      - spec: {replicas: -1}
      - spec: {replicas: null, unknown: 1}
      - spec: {image: NO}
      - spec: {mode: slow}
      - spec: {mode: fast, extra: {any: {thing: [1, 2.5]}}}
      - spec: {hosts: [a, b], args: [x]}
      - spec: {hosts: [c], args: [y]}
      - spec: {routes: [{path: /a}]}
      - spec: {routes: [{path: /b, weight: 1}, {path: /a, weight: 2}]}
      - status: {phase: Sneaked}
  - path: /apis/example.com/v1/namespaces/NAMESPACE/gates
    object: {apiVersion: example.com/v1, kind: Gate, spec: {}}
    changes:
      - spec: {low: 4, high: 6}
      - spec: {low: 4, high: 12}
      - spec: {low: 5, high: null}
      - spec: {high: -2, fixed: one}
      - spec: {fixed: two, host: ANY}
      - spec: {fixed: null, host: a.b}
      - spec: {host: ab, tags: {a: '', b: x}}
      - spec: {tags: {b: ''}}
      - spec: {ports: [{port: 80, is-main: true}, {port: 443, is-main: false}]}
      - spec: {ports: [{port: 80, is-main: true}, {port: 443}]}
      - spec: {ports: [{port: 8080, is-main: true}]}
