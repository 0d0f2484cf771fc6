# A whole installation on one machine. docs/operations.md says how to make the two passwords and start it.
name: dubhashi

x-s3-keys: &s3-keys
  AWS_ACCESS_KEY_ID: dubhashi
  AWS_SECRET_ACCESS_KEY: ${S3_PASSWORD:?set it in infra/.env}

x-worker: &worker
  image: dubhashi:cpu
  build: { context: .., dockerfile: infra/Dockerfile }
  pull_policy: build
  init: true
  restart: unless-stopped
  # Time to finish a step and upload a checkpoint.
  stop_grace_period: 2m
  environment:
    <<: *s3-keys
    TEMPORAL_ADDRESS: temporal:7233
    DUBHASHI_STORE: s3://dubhashi/store
    AWS_ENDPOINT_URL: http://s3:8333
    AWS_EC2_METADATA_DISABLED: 'true'
  depends_on:
    namespace: { condition: service_completed_successfully }
    bucket: { condition: service_completed_successfully }

services:
  postgres:
    image: postgres:16
    restart: unless-stopped
    environment:
      POSTGRES_USER: temporal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in infra/.env}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      # Over TCP, since the server that first fills the database listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=temporal]
      interval: 3s
      retries: 100

  # Creates or upgrades Temporal's tables, and ends.
  schema:
    image: temporalio/admin-tools:1.30.1
    environment:
      SQL_PLUGIN: postgres12
      SQL_HOST: postgres
      SQL_PORT: '5432'
      SQL_USER: temporal
      SQL_PASSWORD: ${POSTGRES_PASSWORD:?set it in infra/.env}
    entrypoint: [sh, -ec]
    command:
      - |
        prepare() {
          temporal-sql-tool --db "$$1" create
          temporal-sql-tool --db "$$1" setup-schema -v 0.0
          temporal-sql-tool --db "$$1" update-schema -d "/etc/temporal/schema/postgresql/v12/$$2/versioned"
        }
        prepare temporal temporal
        prepare temporal_visibility visibility
    depends_on:
      postgres: { condition: service_healthy }

  temporal:
    image: temporalio/server:1.30.1
    restart: unless-stopped
    environment:
      DB: postgres12
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: ${POSTGRES_PASSWORD:?set it in infra/.env}
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/dynamic.yaml
    configs: [{ source: temporal, target: /etc/temporal/dynamic.yaml }]
    ports: ['127.0.0.1:7233:7233']
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, '7233']
      interval: 3s
      retries: 100
    depends_on:
      schema: { condition: service_completed_successfully }

  # Creates the namespace, which keeps finished runs for ten years, and ends.
  namespace:
    image: temporalio/admin-tools:1.30.1
    environment: { TEMPORAL_ADDRESS: 'temporal:7233' }
    entrypoint: [sh, -ec]
    command:
      - |
        for attempt in $$(seq 60); do
          temporal operator namespace describe --namespace default && exit
          temporal operator namespace create --namespace default --retention 3650d || true
          sleep 2
        done
        exit 1
    depends_on:
      temporal: { condition: service_healthy }

  ui:
    image: temporalio/ui:2.34.0
    restart: unless-stopped
    environment: { TEMPORAL_ADDRESS: 'temporal:7233' }
    ports: ['127.0.0.1:8233:8080']
    depends_on:
      temporal: { condition: service_healthy }

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Only the S3 gateway asks for a password, so the parts behind it stay on the container's own loopback.
    command:
      - server
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.peers=none
      - -master.telemetry=false
    environment: *s3-keys
    volumes: ['s3:/data']
    ports: ['127.0.0.1:8333:8333']

  # Creates the bucket, and ends.
  bucket:
    image: chrislusf/seaweedfs:4.18
    environment: *s3-keys
    entrypoint: [sh, -ec]
    command:
      - |
        ask() {
          curl --silent --show-error --fail --aws-sigv4 aws:amz:us-east-1:s3 \
            --user "$$AWS_ACCESS_KEY_ID:$$AWS_SECRET_ACCESS_KEY" "$$@" http://s3:8333/dubhashi
        }
        for attempt in $$(seq 60); do
          { ask --head || ask --request PUT; } && exit
          sleep 2
        done
        exit 1
    depends_on: [s3]

  # It also trains, on the CPU. Beside a GPU worker, set CPU_WORKER_FLAGS to --queue=cpu.
  cpu-worker:
    <<: *worker
    command: worker ${CPU_WORKER_FLAGS:-}

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    image: dubhashi:cuda
    build: { context: .., dockerfile: infra/Dockerfile, args: { DEVICE: cuda } }
    command: worker --queue=gpu --gpu=0
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, device_ids: ['0'], capabilities: [gpu] }]

configs:
  temporal:
    content: |
      frontend.enableServerVersionCheck: [{ value: false }]

volumes:
  postgres:
  s3:
