version: v2
lint:
  use:
    - STANDARD
breaking:
  use:
    - FILE
  # Names are no part of what nodes send each other. A test in cluster/internal/peer
  # holds that file's encoding to the baseline, whatever its messages are called.
  ignore:
    - rookery/peer/v1/peer.proto
