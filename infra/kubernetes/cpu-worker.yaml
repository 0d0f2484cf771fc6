apiVersion: apps/v1
kind: Deployment
metadata:
  name: cpu-worker
spec:
  replicas: 2
  selector:
    matchLabels: &labels { app.kubernetes.io/name: dubhashi, app.kubernetes.io/component: cpu-worker }
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      # A Service named temporal would otherwise add TEMPORAL_ variables of its own.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 120
      securityContext: { runAsNonRoot: true, fsGroup: 1000, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: worker
          image: dubhashi:cpu
          args: [worker, --queue=cpu]
          envFrom:
            - configMapRef: { name: dubhashi }
            - secretRef: { name: dubhashi }
          resources:
            limits: { cpu: '4', memory: 16Gi }
          securityContext:
            { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
          volumeMounts:
            - { name: home, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: home, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
