apiVersion: apps/v1
kind: Deployment
metadata:
  name: gpu-worker
spec:
  replicas: 1
  # There may be no spare GPU for a new pod until an old one has handed over.
  strategy:
    rollingUpdate: { maxSurge: 0, maxUnavailable: 1 }
  selector:
    matchLabels: &labels { app.kubernetes.io/name: dubhashi, app.kubernetes.io/component: gpu-worker }
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      # A Service named temporal would otherwise add TEMPORAL_ variables of its own.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 120
      securityContext: { runAsNonRoot: true, fsGroup: 1000, seccompProfile: { type: RuntimeDefault } }
      tolerations: [{ key: nvidia.com/gpu, operator: Exists, effect: NoSchedule }]
      containers:
        - name: worker
          image: dubhashi:cuda
          args: [worker, --queue=gpu, --gpu=0]
          envFrom:
            - configMapRef: { name: dubhashi }
            - secretRef: { name: dubhashi }
          resources:
            limits: { cpu: '4', memory: 16Gi, nvidia.com/gpu: 1 }
          securityContext:
            { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
          volumeMounts:
            - { name: home, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: home, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
