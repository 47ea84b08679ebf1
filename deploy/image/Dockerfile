# Built in the folder that ./assemble writes. It starts from nothing, so it needs no registry.
FROM scratch
COPY root/ /
# A new volume takes its owner from /data.
COPY --chown=65532:65532 volume/ /
USER 65532:65532
# The other two listeners stay on loopback until they are given an address and a secret.
ENV ROOKERY_DATA=/data ROOKERY_LISTEN=:8080
VOLUME /data
EXPOSE 8080 7070 9080
ENTRYPOINT ["/usr/bin/rookery"]
CMD ["serve"]
