# Builds from source, on images from registries; image/ needs neither. From the top of the repository:
#   docker build -f deploy/Dockerfile --build-arg VERSION=v1.0.0 -t rookery .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
ARG VERSION=devel
RUN deploy/build "$VERSION" "$TARGETOS/$TARGETARCH" /out && mkdir -p /empty/data

FROM --platform=$BUILDPLATFORM node:22-slim AS web-stockfish
COPY deploy/fetch-stockfish /
RUN /fetch-stockfish /out

# Debian 12 has Stockfish 15.1, on whose scale the computer's rooms are labelled.
# It is unpacked, not installed, so that building for another processor needs no emulator.
FROM --platform=$BUILDPLATFORM debian:12-slim AS stockfish
ARG TARGETARCH
RUN dpkg --add-architecture "$TARGETARCH" && apt-get update && apt-get download "stockfish:$TARGETARCH" \
 && dpkg --extract stockfish_*.deb /out \
 && echo "Source: https://sources.debian.org/src/stockfish/$(dpkg --field stockfish_*.deb Version)/" >/out/usr/share/doc/stockfish/SOURCE \
 && cp /usr/share/common-licenses/GPL-3 /out/usr/share/doc/stockfish/

# Certificates, and the C and C++ libraries that Stockfish needs. It has no shell.
FROM gcr.io/distroless/cc-debian12
COPY --from=stockfish /out/usr/games/stockfish /usr/games/
COPY --from=stockfish /out/usr/share/doc/stockfish/ /usr/share/doc/stockfish/
COPY --from=web-stockfish /out/ /usr/share/rookery/web-stockfish/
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
