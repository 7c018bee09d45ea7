# Objects that a real server takes, for the tests to spoil. The first ones have what other validators wrongly refuse.
apiVersion: v1
kind: Pod
metadata: {name: odd, creationTimestamp: null, labels: null}
spec:
  restartPolicy: ""
  volumes: null
  containers:
    - name: app
      image: example.com/app
      imagePullPolicy: ""
      env: [{name: A, value: "1"}, {name: A, value: null}]
      args: [null]
      resources: {limits: {cpu: 0.5, memory: " 1Gi "}}
status: {phase: Dancing, conditions: [{}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "farm:Keeper of hens", namespace: Not_Used}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get]}
aggregationRule:
  clusterRoleSelectors: [{matchExpressions: [{key: a, operator: Exists}]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: "farm:keepers"}
roleRef: {kind: ClusterRole, name: view}
subjects: [{kind: User, name: ann}, {kind: ServiceAccount, name: keeper}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {app: web}
  annotations: {example.com/note: text}
  finalizers: [example.com/hold]
spec:
  replicas: 2
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 1}}
  selector:
    matchLabels: {app: web}
    matchExpressions: [{key: app, operator: In, values: [web]}]
  template:
    metadata: {labels: {app: web}}
    spec:
      dnsPolicy: ClusterFirst
      securityContext:
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
        sysctls: [{name: net.core.somaxconn, value: "1024"}]
      tolerations: [{key: a, operator: Equal, value: b, effect: NoSchedule}]
      topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor}]
      hostAliases: [{ip: 192.0.2.1, hostnames: [hen]}]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 1, podAffinityTerm: {topologyKey: zone, labelSelector: {matchLabels: {app: web}}}}
      initContainers: [{name: first, image: example.com/first, restartPolicy: Always}]
      containers:
        - name: web
          image: example.com/web
          imagePullPolicy: Always
          ports: [{name: http, containerPort: 80, protocol: TCP}]
          env:
            - {name: A, valueFrom: {secretKeyRef: {name: s, key: a}}}
            - {name: B, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: C, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
          envFrom: [{configMapRef: {name: c}}]
          resources: {requests: {cpu: 100m, memory: 64Mi}}
          livenessProbe: {httpGet: {port: http, scheme: HTTP, httpHeaders: [{name: A, value: b}]}}
          readinessProbe: {grpc: {port: 81}}
          lifecycle: {preStop: {sleep: {seconds: 1}}}
          volumeMounts: [{name: config, mountPath: /config, mountPropagation: None}]
      volumes:
        - {name: config, configMap: {name: c, items: [{key: a, path: a}]}}
        - {name: host, hostPath: {path: /data, type: Directory}}
        - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
        - {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}
        - {name: claim, persistentVolumeClaim: {claimName: data}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  serviceName: db
  podManagementPolicy: Parallel
  updateStrategy: {type: OnDelete}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: db, image: example.com/db, volumeMounts: [{name: data, mountPath: /data}]}]
      volumes: [{name: data, hostPath: {type: Replaced}}]
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  updateStrategy: {type: RollingUpdate}
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: agent, image: example.com/agent}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: 0 3 * * *
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      completionMode: NonIndexed
      podFailurePolicy:
        rules:
          - {action: FailJob, onExitCodes: {operator: In, values: [42]}}
          - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
      template:
        spec: {restartPolicy: Never, containers: [{name: job, image: example.com/job}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: NodePort
  sessionAffinity: None
  externalTrafficPolicy: Local
  ipFamilyPolicy: SingleStack
  ipFamilies: [IPv4]
  ports: [{name: http, port: 80, targetPort: http, protocol: TCP}]
---
apiVersion: v1
kind: Service
metadata: {name: outside}
spec: {type: ExternalName, externalName: example.com, internalTrafficPolicy: Cluster}
---
apiVersion: v1
kind: Secret
metadata: {name: keys}
type: example.com/own
data: {a: aGVu, b: "aG\nVu", c: [104], d: ""}
stringData: {e: text}
---
apiVersion: v1
kind: ConfigMap
metadata: {generateName: settings-}
immutable: false
data: {a: "1"}
binaryData: {b: aGVu}
---
apiVersion: v1
kind: Namespace
metadata: {name: farm}
spec: {finalizers: [kubernetes]}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: keeper}
imagePullSecrets: [{name: pull}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  persistentVolumeReclaimPolicy: Retain
  volumeMode: Filesystem
  csi: {driver: example.com, volumeHandle: a}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1e9}}
  dataSource: {kind: PersistentVolumeClaim, name: other}
  selector: {matchExpressions: [{key: a, operator: Exists}]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota}
spec:
  hard: {pods: 1000}
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
---
apiVersion: v1
kind: LimitRange
metadata: {}
spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 1Ti}}]}
---
apiVersion: v1
kind: Event
metadata: {name: "web.17a:B"}
involvedObject: {kind: Pod, name: web, namespace: default}
firstTimestamp: "2024-01-01T00:00:00Z"
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  tls: [{hosts: [example.com], secretName: keys}]
  rules:
    - host: example.com
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress: [{from: [{ipBlock: {cidr: 192.0.2.0/24}}], ports: [{protocol: UDP, port: 53}]}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web}
addressType: IPv4
endpoints: [{addresses: [192.0.2.1]}]
ports: [{name: http, port: 80, protocol: TCP}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 5
  metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}]
  behavior: {scaleDown: {selectPolicy: Min, policies: [{type: Pods, value: 1, periodSeconds: 60}]}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 50%, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: web}}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: example.com/disk
reclaimPolicy: Retain
volumeBindingMode: Immediate
allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a]}]}]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
preemptionPolicy: Never
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader}
spec: {holderIdentity: ann, renewTime: "2024-01-01T00:00:00.000000Z"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: check}
webhooks:
  - name: check.example.com
    sideEffects: None
    failurePolicy: Ignore
    admissionReviewVersions: [v1]
    clientConfig: {service: {name: check, namespace: farm}}
    rules: [{operations: [CREATE], apiGroups: [example.com], apiVersions: [v1], resources: [coops], scope: "*"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: check}
spec:
  matchConstraints: {resourceRules: [{operations: ["*"], apiGroups: [example.com], apiVersions: [v1], resources: [coops]}]}
  validations: [{expression: "true", reason: Invalid}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.farm.example.com}
spec: {group: farm.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 1}
