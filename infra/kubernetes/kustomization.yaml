# The workers alone: Temporal and S3 are services that they connect to. Put your own values here.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: dubhashi
resources: [cpu-worker.yaml, gpu-worker.yaml, network-policy.yaml]
images:
  - { name: dubhashi, newName: registry.example.com/dubhashi }
configMapGenerator:
  - name: dubhashi
    literals:
      - TEMPORAL_ADDRESS=temporal-frontend.temporal:7233
      - TEMPORAL_NAMESPACE=default
      - DUBHASHI_STORE=s3://your-bucket/dubhashi
      - AWS_REGION=us-east-1
