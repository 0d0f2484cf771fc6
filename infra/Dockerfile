# From the repository's root:
#   docker build -f infra/Dockerfile -t dubhashi:cpu .
#   docker build -f infra/Dockerfile -t dubhashi:cuda --build-arg DEVICE=cuda .
FROM mambaorg/micromamba:2.3.3 AS micromamba

FROM node:26-bookworm AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/micromamba
WORKDIR /opt/dubhashi
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts
# No GPU is visible during a build, so conda is told which driver to expect.
ARG DEVICE=cpu
ENV DUBHASHI_CACHE=/opt/dubhashi-cache CONDA_OVERRIDE_CUDA=12.9
RUN node dist/infra/preinstall.js "$DEVICE"

FROM node:26-bookworm-slim
# Temporal's workers check a server's certificate against the system's.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=build /opt/dubhashi-cache /opt/dubhashi-cache
COPY --from=build /opt/dubhashi /opt/dubhashi
RUN ln -s /opt/dubhashi/dist/cli/main.js /usr/local/bin/dubhashi && install -d -o 1000 -g 1000 /data
ENV DUBHASHI_CACHE=/opt/dubhashi-cache DUBHASHI_HOME=/data NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER 1000:1000
WORKDIR /data
ENTRYPOINT ["dubhashi"]
CMD ["worker"]
