# Workers only call out, so nothing may call in.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: dubhashi-workers
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: dubhashi }
  policyTypes: [Ingress]
