# From the top of the repository:
#   docker build -f deploy/Dockerfile --build-arg VERSION=v1.0.0 -t rookery .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
ARG VERSION=devel
RUN deploy/build "$VERSION" "$TARGETOS/$TARGETARCH" /out && mkdir -p /empty/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/rookery /usr/bin/
COPY --from=build /out/LICENSE /out/NOTICES /usr/share/doc/rookery/
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /empty/ /
USER 65532:65532
# The other two listeners stay on loopback until they are given an address and a secret.
ENV ROOKERY_DATA=/data ROOKERY_LISTEN=:8080
VOLUME /data
EXPOSE 8080 7070 9080
ENTRYPOINT ["/usr/bin/rookery"]
CMD ["serve"]
